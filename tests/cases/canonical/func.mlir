func.func private @step(i32) -> i32
func.func @known_callee(%x: i32, %unknown: (i32) -> i32) -> i32 {
  %f = constant @step : (i32) -> i32
  %0 = call_indirect %f(%x) : (i32) -> i32
  %1 = call_indirect %unknown(%0) : (i32) -> i32
  return %1 : i32
}

// -----

// differs: the reference drops the attributes of the call and of its arguments.
func.func private @put(i8)
func.func @keeps_attributes(%x: i8) {
  %f = constant @put : (i8) -> ()
  call_indirect %f(%x) {arg_attrs = [{demo.extend}], demo.hot} : (i8) -> ()
  return
}
