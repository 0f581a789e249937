func.func nested @other_attributes(i16, f16 {note.unused}) attributes {no_inline, visibility = "x"}

func.func public @named(%a: i16, %b: f16 {note.unused}) {
  return
}
