#domain = #llvm.alias_scope_domain<id = distinct[0]<>, description = "blend">
#source = #llvm.alias_scope<id = distinct[1]<>, domain = #domain>
#target = #llvm.alias_scope<id = "target", domain = #domain, description = "second argument">
#group = #llvm.access_group<id = distinct[2]<>>
#root = #llvm.tbaa_root<id = "C">
#short = #llvm.tbaa_type_desc<id = "short", members = {<#root, 0>}>
#pair = #llvm.tbaa_type_desc<id = "pair", members = {<#short, 0>, <#short, 2>}>
#second = #llvm.tbaa_tag<base_type = #pair, access_type = #short, offset = 2, constant = true>

llvm.func @described_accesses(%from: !llvm.ptr, %to: !llvm.ptr) {
  %x = llvm.load %from {alias_scopes = [#source], noalias_scopes = [#target], tbaa = [#second]}
      : !llvm.ptr -> i16
  llvm.store %x, %to {access_groups = [#group]} : i16, !llvm.ptr
  llvm.return
}

llvm.comdat @groups {
  llvm.comdat_selector @settings samesize
}

llvm.func @settings() comdat(@groups::@settings) attributes {
  frame_pointer = #llvm.framePointerKind<"non-leaf">,
  memory_effects = #llvm.memory_effects<other = none, argMem = readwrite, inaccessibleMem = read,
      errnoMem = write, targetMem0 = none, targetMem1 = none>,
  target_features = #llvm.target_features<["+sve", "-neon"]>,
  uwtable_kind = #llvm.uwtableKind<sync>,
  vec_type_hint = #llvm.vec_type_hint<hint = vector<8xi16>, is_signed = true>
}
