// expected-error @below {{takes its visibility before its name}}
func.func @hidden() attributes {sym_visibility = "nested"} {
  return
}

// -----

// expected-error @below {{takes its visibility before its name}}
func.func private @said_twice() attributes {sym_visibility = "private"}

// -----

// expected-error @below {{`sym_name` twice}}
func.func private @one() attributes {sym_name = "other"}

// -----

// expected-error @below {{`function_type` twice}}
func.func private @typed_twice() attributes {function_type = (i16) -> ()}

// -----

// expected-error @below {{must name all of its arguments, or none}}
func.func private @last_unnamed(%a: i16, f16)

// -----

// expected-error @below {{must name all of its arguments, or none}}
func.func private @first_unnamed(i16, %b: f16)
