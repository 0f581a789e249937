; The captures have Helix's names. Where several patterns match a node, the last one wins.

[(line_comment) (block_comment)] @comment
(doc_comment) @comment.line.documentation
(string) @string
(escape) @constant.character.escape
(interpolation) @special
(number) @constant.numeric

(keyword) @keyword
(connective) @keyword.operator
(operator) @operator
[(mark) ";"] @punctuation.delimiter
["(" ")" "[" "]" "{" "}"] @punctuation.bracket

[(word) (member)] @variable
[(field) (field_name)] @variable.other.member
[(defined) (type_name)] @type
(function_name) @function
(module_name) @namespace

(call (word) @function)
(call (path (member) @function .))
(method_call (member) @function)

; Names, by their spelling

([(word) (member)] @type (#match? @type "^[.]?[A-Z]"))
([(word) (member)] @constant (#match? @constant "^[.]?[A-Z][A-Z0-9_]+$"))
((word) @type.builtin (#match? @type.builtin "^([su]?i[0-9]+|[bt]?f[0-9]+(E[A-Z0-9]+)?|index)$"))
((word) @constant.builtin (#any-of? @constant.builtin "absent" "false" "true"))
((word) @variable.builtin (#any-of? @variable.builtin "it" "self"))
((word) @keyword (#eq? @keyword "shown"))
((word) @keyword.control (#any-of? @keyword.control "else" "for" "if" "match"))
((word) @keyword.operator (#eq? @keyword.operator "not"))

((word) @type.builtin . (operator) @operator
  (#any-of? @type.builtin "affine_map" "array" "complex" "dense" "memref" "tensor" "type" "vector")
  (#eq? @operator "<"))

; Directives of formats

((word) @keyword.directive
  (#any-of? @keyword.directive
    "attr-dict" "attr-dict-with-bare-enums" "attr-dict-with-keyword" "prop-dict"))

(format (word) @keyword.directive
  (#any-of? @keyword.directive "operands" "params" "regions" "results" "successors"))

(call (word) @keyword.directive
  (#any-of? @keyword.directive
    "indented" "let" "oilist" "parse-only" "print-only" "require" "set" "when"))
