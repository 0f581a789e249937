// expected-error @below {{which is no `llvm.comdat_selector`}}
llvm.func @comdat_of_nothing() comdat(@groups::@lost)

// -----

// expected-error @below {{which is no `llvm.comdat_selector`}}
llvm.func @own_comdat() comdat(@own_comdat)

// -----

// expected-error @below {{attribute `memory_effects`}}
llvm.func @effects_as_a_word() attributes {memory_effects = "none"}

// -----

// expected-error @below {{attribute `frame_pointer`}}
llvm.func @another_setting() attributes {frame_pointer = #llvm.uwtableKind<sync>}

// -----

llvm.func @root_as_a_tag(%p: !llvm.ptr) {
  // expected-error @below {{attribute `tbaa`}}
  %x = llvm.load %p {tbaa = [#llvm.tbaa_root<id = "C">]} : !llvm.ptr -> i16
  llvm.return
}

// -----

llvm.func @domain_as_a_scope(%p: !llvm.ptr) {
  // expected-error @below {{attribute `alias_scopes`}}
  llvm.store %p, %p {alias_scopes = [#llvm.alias_scope_domain<id = "d">]} : !llvm.ptr, !llvm.ptr
  llvm.return
}
