//! The runtime's functions that plans call, in one table.
//!
//! A row reads `Variant "name" receiver.method[ambient](parameters) -> result;`. It has a name if
//! definitions can call it, and rows that share a name differ in their first parameter. `try`
//! marks a method that returns a `Result`. The receiver and the ambient arguments, which come
//! before the others, are among those that the function's [`Role`](super::plan::Role) provides:
//!
//! | Word | Is |
//! |---|---|
//! | `cx` | the hook's context |
//! | `parser`, `printer` | the parser or printer of types and attributes, or of ops, which derefs to it |
//! | `op_parser`, `op_printer` | the parser or printer of ops |
//! | `draft`, `params` | the op, or the type or attribute, under construction |
//! | `names`, `effects` | what the hooks of those names add to |

/// Hands the table to the macro `$callback`.
macro_rules! with_primitives {
    ($callback:ident) => {
        $callback! {
            // Integers. Overflow and division by zero fail, and `?` on either side gives `?`.
            Add cx.add(Int, Int) -> try Int;
            Subtract cx.subtract(Int, Int) -> try Int;
            Multiply cx.multiply(Int, Int) -> try Int;
            Divide cx.divide(Int, Int) -> try Int;
            Remainder cx.remainder(Int, Int) -> try Int;
            ShiftLeft cx.shift_left(Int, Int) -> try Int;
            ShiftRight cx.shift_right(Int, Int) -> try Int;
            BitAnd cx.bit_and(Int, Int) -> Int;
            BitOr cx.bit_or(Int, Int) -> Int;
            BitXor cx.bit_xor(Int, Int) -> Int;
            /// Whether two sizes are equal, or either is `?`.
            Compatible "compatible" cx.compatible(Int, Int) -> Bool;
            /// The first size that is not `?`, or `?`.
            FirstKnown "first_known" cx.first_known([Int]) -> Int;
            /// The sum of the items.
            Sum "sum" cx.sum([Int]) -> try Int;
            /// The product of the items.
            Product "product" cx.product([Int]) -> try Int;
            /// The items in ascending order.
            Sorted "sorted" cx.sorted([Int]) -> [Int];
            // The keywords of an enum's value, for messages.
            CaseName cx.case_name(Enum, Int) -> Str;

            // Lists, optionals and strings. What makes a list charges its length to the budget.
            /// The number of items.
            Len "len" cx.len([T]) -> Int;
            // The string names the list in the message.
            Item cx.item([T], Int, Str) -> try T;
            Slice cx.slice([T], Int, Int) -> try [T];
            Concat cx.concat([T], [T]) -> try [T];
            Contains cx.contains([T], T) -> Bool;
            Range cx.range(Int, Int) -> try [Int];
            /// The first item.
            First "first" cx.first([T]) -> try T;
            /// The last item.
            Last "last" cx.last([T]) -> try T;
            /// The position of the first item that equals the value.
            IndexOf "index_of" cx.index_of([T], T) -> {Int};
            /// Whether no two items are equal.
            Distinct "distinct" cx.distinct([T]) -> try Bool;
            /// The items from last to first.
            Reversed "reversed" cx.reversed([T]) -> try [T];
            /// A list of that many copies of the value.
            Repeat "repeat" cx.repeat(T, Int) -> try [T];
            /// The items of all the lists, in order.
            Flatten "flatten" cx.flatten([[T]]) -> try [T];
            /// Pairs of items at the same position, as many as the shorter list has.
            Zip "zip" cx.zip([T], [U]) -> try [(T, U)];
            /// Each item after its position.
            Enumerate "enumerate" cx.enumerate([T]) -> try [(Int, T)];
            // The string names the optional in the message.
            Required cx.required({T}, Str) -> try T;
            // No item or one.
            Listed cx.listed({T}) -> [T];
            /// Whether the first string begins with the second.
            StartsWith "starts_with" cx.starts_with(Str, Str) -> Bool;
            /// The parts of the first string between the places where the second stands.
            Split "split" cx.split(Str, Str) -> try [Str];
            /// Whether the second string stands anywhere in the first.
            HasSubstring "has_substring" cx.has_substring(Str, Str) -> Bool;

            // Types.
            /// Whether it is an integer type of any signedness; `index` is not.
            IsInteger "is_integer" cx.is_integer(Type) -> Bool;
            /// Whether it is a signed integer type, such as `si8`.
            IsSigned "is_signed" cx.is_signed(Type) -> Bool;
            /// Whether it is an unsigned integer type, such as `ui8`.
            IsUnsigned "is_unsigned" cx.is_unsigned(Type) -> Bool;
            /// Whether it is an integer type with no sign, such as `i8`.
            IsSignless "is_signless" cx.is_signless(Type) -> Bool;
            /// Whether it is a floating-point type.
            IsFloat "is_float" cx.is_float(Type) -> Bool;
            /// Whether it is a vector.
            IsVector "is_vector" cx.is_vector(Type) -> Bool;
            /// Whether it is a tensor, ranked or not.
            IsTensor "is_tensor" cx.is_tensor(Type) -> Bool;
            /// Whether it is a memref, ranked or not.
            IsMemRef "is_memref" cx.is_memref(Type) -> Bool;
            /// Whether it is a complex type.
            IsComplex "is_complex" cx.is_complex(Type) -> Bool;
            /// Whether it is a tuple.
            IsTuple "is_tuple" cx.is_tuple(Type) -> Bool;
            /// Whether it is a function type.
            IsFunction "is_function" cx.is_function(Type) -> Bool;
            /// Whether it is a vector, a tensor, a memref or a `Shaped` type of a dialect.
            IsShaped "is_shaped" cx.is_shaped(Type) -> Bool;
            /// Whether it is shaped and has a rank.
            IsRanked "is_ranked" cx.is_ranked(Type) -> Bool;
            /// Whether it is a vector with a scalable dimension.
            IsScalable "is_scalable" cx.is_scalable(Type) -> Bool;
            /// The bits of an integer or floating-point type.
            Width "width" cx.width(Type) -> try Int;
            /// The sizes of a ranked type.
            Shape "shape" cx.shape(Type) -> try [Int];
            /// The number of dimensions of a ranked type.
            Rank "rank" cx.rank(Type) -> try Int;
            /// One size of a ranked type.
            Dim "dim" cx.dim(Type, Int) -> try Int;
            /// The element type of a shaped type; any other type is its own.
            Element "element" cx.element(Type) -> Type;
            /// The type of the two parts of a complex type.
            Part "complex_part" cx.part(Type) -> try Type;
            /// For each dimension of a vector, whether it is scalable.
            ScalableDims "scalable_dims" cx.scalable_dims(Type) -> try [Bool];
            /// The encoding of a ranked tensor.
            Encoding "encoding" cx.encoding(Type) -> {Attr};
            /// The layout of a ranked memref, unless it is the identity.
            Layout "layout" cx.layout(Type) -> {Attr};
            /// The layout of a ranked memref as an affine map.
            LayoutMap "layout_map" cx.layout_map(Type) -> try Map;
            /// The memory space of a memref, unless it is the default one.
            MemorySpace "memory_space" cx.memory_space(Type) -> {Attr};
            /// The strides and the offset of a ranked memref whose layout is strided.
            Strides "strides_and_offset" cx.strides_and_offset(Type) -> {([Int], Int)};
            /// The inputs of a function type.
            Inputs "inputs" cx.inputs(Type) -> try [Type];
            /// The results of a function type.
            Outputs "results" cx.outputs(Type) -> try [Type];
            /// The members of a tuple.
            Members "members" cx.members(Type) -> try [Type];
            /// The same container with another element type; for a scalar, that type itself.
            WithElement "with_element" cx.with_element(Type, Type) -> try Type;
            /// The same container with another shape.
            WithShape "with_shape" cx.with_shape(Type, [Int]) -> try Type;
            /// The signless integer type of a width.
            IntegerType "integer_type" cx.integer_type(Int) -> try Type;
            /// A vector from its shape, its element type and, if any is, which sizes are scalable.
            VectorType "vector_type" cx.vector_type([Int], Type, [Bool]) -> try Type;
            /// A tensor from its shape (absent if unranked), element type and encoding.
            TensorType "tensor_type" cx.tensor_type({[Int]}, Type, {Attr}) -> try Type;
            /// A memref from its shape (absent if unranked), element type, layout and memory space.
            MemRefType "memref_type" cx.memref_type({[Int]}, Type, {Attr}, {Attr}) -> try Type;
            ComplexType cx.complex_type(Type) -> try Type;
            /// A tuple from its members.
            TupleType "tuple_type" cx.tuple_type([Type]) -> try Type;
            /// A function type from its inputs and results.
            FunctionType "function_type" cx.function_type([Type], [Type]) -> try Type;
            /// The builtin type that MLIR text spells.
            ParseType "parse_type" cx.parse_type(Str) -> try Type;
            // By full name and parameters; absent ones take their defaults.
            DefinedType cx.defined_type(Str, [{Attr}]) -> try Type;
            TypeIs cx.type_is(Type, Str) -> Bool;
            TypeHasTrait cx.type_has_trait(Type, Str) -> Bool;
            // Gives the default of an absent parameter that has one.
            TypeParam cx.type_param(Type, Int) -> {Attr};

            // Attributes.
            IsStored cx.is_stored(Attr, Storage) -> Bool;
            /// Whether it is an integer attribute of any type, `true` and `false` included.
            IsIntAttr "is_int_attr" cx.is_int_attr(Attr) -> Bool;
            /// Whether it is a floating-point attribute.
            IsFloatAttr "is_float_attr" cx.is_float_attr(Attr) -> Bool;
            /// Whether it is dense, sparse or resource data of a shaped type.
            IsElements "is_elements" cx.is_elements(Attr) -> Bool;
            /// Whether it is `dense<...>` data.
            IsDense "is_dense" cx.is_dense(Attr) -> Bool;
            /// Whether it is dense data with one value for all elements.
            IsSplat "is_splat" cx.is_splat(Attr) -> Bool;
            /// Whether it is a `strided<...>` layout.
            IsStrided "is_strided" cx.is_strided(Attr) -> Bool;
            /// The type of an attribute that has one.
            AttrType "type" cx.attr_type(Attr) -> {Type};
            /// The value of an integer attribute, sign-extended unless it is unsigned or `i1`.
            AsInt "as_int" cx.as_int(Attr) -> try Int;
            /// The value of a floating-point attribute.
            AsFloat "as_float" cx.as_float(Attr) -> try Float;
            /// The value of `true` or `false`.
            AsBool "as_bool" cx.as_bool(Attr) -> try Bool;
            /// The text of a string, or the last name of a symbol reference.
            AsStr "as_str" cx.as_str(Attr) -> try Str;
            /// The type that a type attribute holds.
            AsType "as_type" cx.as_type(Attr) -> try Type;
            /// The map that an affine map attribute holds.
            AsMap "as_map" cx.as_map(Attr) -> try Map;
            /// The values of a dense array or of dense data, of integers.
            AsInts "as_ints" cx.as_ints(Attr) -> try [Int];
            /// The values of a dense array or of dense data, of floats.
            AsFloats "as_floats" cx.as_floats(Attr) -> try [Float];
            /// The items of an array attribute.
            AsList "as_list" cx.as_list(Attr) -> try [Attr];
            /// The entries of a dictionary, ordered by name.
            Entries "entries" cx.entries(Attr) -> try [(Str, Attr)];
            // The zero-extended value of an integer attribute, or of an attribute around one.
            AsCase cx.as_case(Attr) -> try Int;
            // `unit` for true.
            UnitAttr cx.unit_attr(Bool) -> {Attr};
            /// `true` or `false` as an attribute.
            BoolAttr "bool_attr" cx.bool_attr(Bool) -> Attr;
            /// An integer attribute; the value must fit the type as a signed or unsigned number.
            IntAttr "int_attr" cx.int_attr(Int, Type) -> try Attr;
            /// A floating-point attribute.
            FloatAttr "float_attr" cx.float_attr(Float, Type) -> try Attr;
            /// A string attribute.
            StrAttr "str_attr" cx.str_attr(Str) -> Attr;
            /// A reference to a symbol.
            SymbolAttr "symbol_attr" cx.symbol_attr(Str) -> Attr;
            /// A type as an attribute.
            TypeAttr "type_attr" cx.type_attr(Type) -> Attr;
            /// An affine map as an attribute.
            MapAttr "map_attr" cx.map_attr(Map) -> Attr;
            /// An array attribute.
            ListAttr "list_attr" cx.list_attr([Attr]) -> try Attr;
            /// A dictionary, whose names must differ.
            Dictionary "dictionary_attr" cx.dictionary_attr([(Str, Attr)]) -> try Attr;
            /// A dense array of integers, by their type.
            IntArray "int_array_attr" cx.int_array_attr([Int], Type) -> try Attr;
            /// A dense array of floats, by their type.
            FloatArray "float_array_attr" cx.float_array_attr([Float], Type) -> try Attr;
            /// Dense integer data of a shaped type: all its values, or one for all.
            DenseAttr "dense_attr" cx.dense_attr([Int], Type) -> try Attr;
            /// A strided layout from its strides and offset.
            StridedAttr "strided_attr" cx.strided_attr([Int], Int) -> try Attr;
            /// The builtin attribute that MLIR text spells.
            ParseAttr "parse_attr" cx.parse_attr(Str) -> try Attr;
            DefinedAttr cx.defined_attr(Str, [{Attr}]) -> try Attr;
            AttrIs cx.attr_is(Attr, Str) -> Bool;
            AttrHasTrait cx.attr_has_trait(Attr, Str) -> Bool;
            AttrParam cx.attr_param(Attr, Int) -> {Attr};

            // Affine maps.
            /// A map from its numbers of dimensions and symbols, and its results.
            MapOf "map_of" cx.map_of(Int, Int, [Affine]) -> try Map;
            /// The number of dimensions of a map.
            Dims "dim_count" cx.dims(Map) -> Int;
            /// The number of symbols of a map.
            Symbols "symbol_count" cx.symbols(Map) -> Int;
            /// The results of a map.
            MapResults "results" cx.map_results(Map) -> [Affine];
            /// The dimension at a position, as an affine expression.
            AffineDim "affine_dim" cx.affine_dim(Int) -> try Affine;
            /// The symbol at a position, as an affine expression.
            AffineSymbol "affine_symbol" cx.affine_symbol(Int) -> try Affine;
            AffineConstant cx.affine_constant(Int) -> Affine;
            AffineAdd cx.affine_add(Affine, Affine) -> try Affine;
            AffineMultiply cx.affine_multiply(Affine, Affine) -> try Affine;
            /// The position of an expression that is one dimension.
            AsDim "as_dim" cx.as_dim(Affine) -> {Int};
            /// The value of an expression that is a constant.
            AsConstant "as_constant" cx.as_constant(Affine) -> {Int};
            /// Whether an expression mentions the dimension at a position.
            UsesDim "uses_dim" cx.uses_dim(Affine, Int) -> Bool;
            /// The value of an expression, given those of the dimensions.
            Evaluate "evaluate" cx.evaluate(Affine, [Int]) -> try Int;

            // Looking around the IR. These fail in a parser, which has none yet.
            /// The type of a value.
            TypeOf "type" cx.type_of(Value) -> try Type;
            /// The types of values.
            TypesOf "type" cx.types_of([Value]) -> try [Type];
            /// The op whose result a value is.
            DefiningOp "defining_op" cx.defining_op(Value) -> try {Op};
            /// The first attribute of the `ConstantLike` op whose result a value is.
            Constant "constant" cx.constant(Value) -> try {Attr};
            /// The ops that use a value, once for each use.
            Users "users" cx.users(Value) -> try [Op];
            /// The full name of an op.
            OpName "name" cx.op_name(Op) -> try Str;
            /// All the operands of an op.
            AllOperands "operands" cx.all_operands(Op) -> try [Value];
            /// All the results of an op.
            AllResults "results" cx.all_results(Op) -> try [Value];
            /// All the regions of an op.
            AllRegions "regions" cx.all_regions(Op) -> try [Region];
            /// All the successors of an op.
            AllSuccessors "successors" cx.all_successors(Op) -> try [Block];
            /// An inherent or discardable attribute of an op, by name.
            NamedAttr "attribute" cx.named_attr(Op, Str) -> try {Attr};
            /// The inherent and discardable attributes of an op, ordered by name.
            AllAttrs "attributes" cx.all_attrs(Op) -> try [(Str, Attr)];
            /// The discardable attributes of an op, ordered by name.
            Discardable "discardable_attributes" cx.discardable(Op) -> try [(Str, Attr)];
            /// The op that holds an op.
            Parent "parent" cx.parent(Op) -> try {Op};
            /// The ops around an op, from its parent outwards.
            Ancestors "ancestors" cx.ancestors(Op) -> try [Op];
            /// The block that holds an op.
            ParentBlock "block" cx.parent_block(Op) -> try {Block};
            /// The region that holds an op.
            ParentRegion "region" cx.parent_region(Op) -> try {Region};
            /// Whether an op and those in it touch no memory.
            IsEffectFree "is_effect_free" cx.is_effect_free(Op) -> try Bool;
            /// The op that a symbol reference names, from the symbol table nearest to an op.
            Lookup "lookup" cx.lookup(Op, Attr) -> try {Op};
            /// The blocks of a region.
            Blocks "blocks" cx.blocks(Region) -> try [Block];
            /// The arguments of a region's first block; none if it has no block.
            EntryArguments "arguments" cx.entry_arguments(Region) -> try [Value];
            /// Every op in a region, at any depth.
            NestedOps "nested_ops" cx.nested_ops(Region) -> try [Op];
            /// The arguments of a block.
            Arguments "arguments" cx.arguments(Block) -> try [Value];
            /// The ops of a block.
            Ops "ops" cx.ops(Block) -> try [Op];
            /// The last op of a block.
            Terminator "terminator" cx.terminator(Block) -> try {Op};
            /// The last op of a region's last block.
            LastOp "terminator" cx.last_op(Region) -> try {Op};
            OpIs cx.op_is(Op, Str) -> try Bool;
            OpHasTrait cx.op_has_trait(Op, Str) -> try Bool;

            // The fields of an op, by group or slot. The op may be malformed: that fails.
            Operand cx.operand(Op, Int) -> try Value;
            OptionalOperand cx.optional_operand(Op, Int) -> try {Value};
            Operands cx.operands(Op, Int) -> try [Value];
            NestedOperands cx.nested_operands(Op, Int) -> try [[Value]];
            Result cx.result(Op, Int) -> try Value;
            OptionalResult cx.optional_result(Op, Int) -> try {Value};
            Results cx.results(Op, Int) -> try [Value];
            Region cx.region(Op, Int) -> try Region;
            Regions cx.regions(Op, Int) -> try [Region];
            Successor cx.successor(Op, Int) -> try Block;
            Successors cx.successors(Op, Int) -> try [Block];
            // Gives the default of an absent attribute that has one, and fails for another.
            Attr cx.attr(Op, Int) -> try Attr;
            // What the slot holds, whatever the default.
            OptionalAttr cx.optional_attr(Op, Int) -> try {Attr};
            // Whether the slot holds something other than its default.
            AttrIsSet cx.attr_is_set(Op, Int) -> try Bool;
            // Whether `attr-dict` would print anything, given the names that it leaves out.
            HasAttrDict cx.has_attr_dict(Op, [Str]) -> try Bool;
            // Whether the region ends in a terminator with operands, results, attributes or ops.
            ShowsTerminator cx.shows_terminator(Region) -> try Bool;
            // Each tests all that a group or a slot holds. The string says what would fit.
            CheckOperand cx.check_operand(Op, Int, Test, Str) -> try Unit;
            CheckResult cx.check_result(Op, Int, Test, Str) -> try Unit;
            CheckAttr cx.check_attr(Op, Int, Test, Str) -> try Unit;
            // Each compares the type of a group's one value. The string spells the expected type.
            CheckOperandType cx.check_operand_type(Op, Int, Type, Str) -> try Unit;
            CheckResultType cx.check_result_type(Op, Int, Type, Str) -> try Unit;

            // Describing a body. Bodies do not nest.
            StartBody cx.start_body([Type]) -> try [Term];
            // By name: operands by group, attributes by slot, and result types by group. The op's
            // `complete` hook infers those that are absent. Gives the results.
            AddOp cx.add_op(Str, [[Term]], [{Attr}], [{[Type]}]) -> try [Term];
            /// Adds an op to the body being built, by name, operands, dictionary and result types.
            AddNamedOp "build_op" cx.add_named_op(Str, [Term], Attr, [Type]) -> try [Term];
            FinishBody cx.finish_body() -> try Body;
            /// The type of a value in the body being built.
            TermType "type" cx.term_type(Term) -> try Type;
            // Whether a region holds just what a body describes, whatever its locations.
            Holds cx.holds(Region, Body) -> try Bool;

            // Drafts. In a builder the operands are values, which bring their types.
            SetOperand draft.set_operand(Int, Operand) -> Unit;
            SetOperands draft.set_operands(Int, [Operand]) -> Unit;
            SetNestedOperands draft.set_nested_operands(Int, [[Operand]]) -> Unit;
            // For a format that does not tell the groups apart; likewise below.
            SetAllOperands draft.set_all_operands([Operand]) -> try Unit;
            SetValues draft.set_values[cx](Int, [Value]) -> try Unit;
            SetNestedValues draft.set_nested_values[cx](Int, [[Value]]) -> try Unit;
            // The one type of every operand in the group, however many there are.
            SetOperandType draft.set_operand_type(Int, Type) -> Unit;
            // The runtime reports a count that differs from that of the operands.
            SetOperandTypes draft.set_operand_types(Int, [Type]) -> Unit;
            SetAllOperandTypes draft.set_all_operand_types([Type]) -> try Unit;
            SetResultType draft.set_result_type(Int, Type) -> Unit;
            SetResultTypes draft.set_result_types(Int, [Type]) -> Unit;
            SetAllResultTypes draft.set_all_result_types([Type]) -> try Unit;
            SetAttr draft.set_attr(Int, {Attr}) -> Unit;
            // The entries of a dictionary, as `attr-dict` would add them.
            AddAttrs draft.add_dictionary[cx](Attr) -> try Unit;
            SetRegions draft.set_regions(Int, [Region]) -> Unit;
            SetBody draft.set_body[cx](Int, Body) -> Unit;
            SetSuccessors draft.set_successors(Int, [Block]) -> Unit;
            HasOperands draft.has_operands(Int) -> Bool;
            // Whether the group's types were set, even to none.
            HasOperandTypes draft.has_operand_types(Int) -> Bool;
            HasResultTypes draft.has_result_types(Int) -> Bool;
            // Whether the group was given a region or a body.
            HasRegion draft.has_region(Int) -> Bool;
            // In a parser only.
            DraftOperands draft.operand_names[cx](Int) -> [Operand];
            // In a builder only; fails for the terms of a body.
            DraftValues draft.values[cx](Int) -> try [Value];
            DraftOperandType draft.operand_type(Int) -> try Type;
            DraftOperandTypes draft.operand_types[cx](Int) -> [Type];
            DraftResultType draft.result_type(Int) -> try Type;
            DraftResultTypes draft.result_types[cx](Int) -> [Type];
            // Like `Attr` and `OptionalAttr`. Both fail for an attribute of the wrong storage.
            DraftAttr draft.attr[cx](Int) -> try Attr;
            DraftOptionalAttr draft.optional_attr[cx](Int) -> try {Attr};
            SetParam params.set(Int, {Attr}) -> Unit;
            Param params.get[cx](Int) -> try Attr;
            OptionalParam params.optional(Int) -> {Attr};
            ParamIsSet params.is_set[cx](Int) -> try Bool;

            // Replays. Each fails unless the parser would read back what the printer writes.
            NameOf cx.name_of(Value) -> Operand;
            NamesOf cx.names_of([Value]) -> try [Operand];
            RereadUntyped cx.reread_untyped(Attr, Type) -> try Attr;
            RereadSizes cx.reread_sizes([Int]) -> try Unit;
            RereadRegion cx.reread_region(Region) -> try Region;
            // The names and types that stand outside a region.
            RereadArguments cx.reread_arguments(Region, [Operand], [Type]) -> try Unit;
            RereadAttrDict draft.reread_attr_dict[cx](Op, [Str]) -> try Unit;
            RereadPropDict draft.reread_prop_dict[cx](Op, [Str]) -> try Unit;

            // Looking ahead by a number of tokens. A literal is a keyword or punctuation.
            At parser.at_literal(Int, Str) -> Bool;
            AtComma parser.at_comma(Int) -> Bool;
            AtKeyword parser.at_keyword(Int) -> Bool;
            // With its sign, if it has one.
            AtNumber parser.at_number(Int) -> Bool;
            AtString parser.at_string(Int) -> Bool;
            AtSymbol parser.at_symbol(Int) -> Bool;
            // `#name` and `!name`.
            AtHash parser.at_hash(Int) -> Bool;
            AtBang parser.at_bang(Int) -> Bool;
            AtType parser.at_type(Int) -> Bool;
            AtAttr parser.at_attr(Int) -> Bool;
            AtValue parser.at_value(Int) -> Bool;
            AtBlock parser.at_block(Int) -> Bool;
            // Whether what stands there can only follow an op: results and their `=`, the name of
            // an op, a block's label, an alias definition, `loc(`, `}`, or the end of the ops.
            AtOpEnd op_parser.at_op_end(Int) -> Bool;

            // Parsing.
            Expect parser.expect_literal(Str) -> try Unit;
            Eat parser.eat_literal(Str) -> try Bool;
            // Fails at the next token; the string says what should stand there.
            Unexpected parser.unexpected(Str) -> try Unit;
            // Fails at the next token, with this message.
            FailAtNext parser.fail_at_next(Str) -> try Unit;
            ReadInt parser.read_int() -> try Int;
            ReadFloat parser.read_float() -> try Float;
            ReadBool parser.read_bool() -> try Bool;
            ReadString parser.read_string[cx]() -> try Str;
            // A bare word, dots included, or a string.
            ReadKeyword parser.read_keyword[cx]() -> try Str;
            ReadSymbol parser.read_symbol[cx]() -> try Str;
            ReadCase parser.read_case(Enum) -> try Int;
            ReadType parser.read_type() -> try Type;
            // One or more, with commas. A comma that no type follows is left.
            ReadTypes parser.read_types[cx]() -> try [Type];
            // A type of the named definition, with or without its `!dialect.name`.
            ReadShortType parser.read_short_type(Str) -> try Type;
            ReadFunctionType parser.read_function_type() -> try Type;
            ReadAttr parser.read_attr() -> try Attr;
            // An attribute of this type, which the text leaves out.
            ReadUntyped parser.read_untyped(Type) -> try Attr;
            // What ODS's `$name` takes for an attribute that is stored so.
            ReadStored parser.read_stored(Storage) -> try Attr;
            // `(d0) -> (d0)`
            ReadMap parser.read_map() -> try Map;
            // `4x?x8`
            ReadDimensions parser.read_dimensions[cx]() -> try [Int];
            // What stands before an element type: `4x?x`, nothing, or `*x` for absent.
            ReadShape parser.read_shape[cx]() -> try {[Int]};
            ReadOperand op_parser.read_operand() -> try Operand;
            // One or more, with commas. A comma that no value follows is left.
            ReadOperands op_parser.read_operands[cx]() -> try [Operand];
            // An optional `loc(...)`, for the block argument that will get this name.
            ReadLocation op_parser.read_location(Operand) -> try Unit;
            ReadSuccessor op_parser.read_successor() -> try Block;
            // The names and types of its entry arguments, if they stood outside: no names, no such.
            ReadRegion op_parser.read_region[draft]([Operand], [Type]) -> try Region;
            // All four are optional. A name that the draft has a value for is an error.
            ReadAttrDict op_parser.read_attr_dict[draft]() -> try Unit;
            ReadKeywordAttrDict op_parser.read_attr_dict_with_keyword[draft]() -> try Unit;
            ReadBareAttrDict op_parser.read_attr_dict_with_bare_enums[draft]() -> try Unit;
            ReadPropDict op_parser.read_prop_dict[draft]() -> try Unit;
            // Whether a region that was just read has no block.
            IsEmptyRegion op_parser.is_empty_region(Region) -> Bool;

            // Printing. Only the dictionaries and the location bring a space of their own.
            Write printer.write(Str) -> Unit;
            WriteInt printer.write_int(Int) -> Unit;
            WriteFloat printer.write_float(Float) -> Unit;
            WriteBool printer.write_bool(Bool) -> Unit;
            WriteString printer.write_string(Str) -> Unit;
            WriteKeyword printer.write_keyword(Str) -> Unit;
            WriteSymbol printer.write_symbol(Str) -> Unit;
            WriteCase printer.write_case(Enum, Int) -> Unit;
            WriteType printer.write_type(Type) -> Unit;
            WriteTypes printer.write_types([Type]) -> Unit;
            WriteShortType printer.write_short_type(Type) -> Unit;
            WriteFunctionType printer.write_function_type([Type], [Type]) -> Unit;
            WriteAttr printer.write_attr(Attr) -> Unit;
            WriteArgumentAttrs printer.write_argument_attrs(Attr) -> Unit;
            WriteUntyped printer.write_untyped(Attr) -> Unit;
            WriteStored printer.write_stored(Attr, Storage) -> Unit;
            WriteMap printer.write_map(Map) -> Unit;
            WriteDimensions printer.write_dimensions([Int]) -> Unit;
            WriteShape printer.write_shape({[Int]}) -> Unit;
            // A new line at the op's indentation.
            WriteNewline op_printer.write_newline() -> Unit;
            // Moves the indentation by a number of levels.
            Indent op_printer.indent(Int) -> Unit;
            WriteOperand op_printer.write_operand(Value) -> Unit;
            WriteOperands op_printer.write_operands([Value]) -> Unit;
            WriteLocation op_printer.write_location(Value) -> Unit;
            WriteSuccessor op_printer.write_successor(Block) -> Unit;
            // Whether to show the entry block's arguments, and whether the terminator.
            WriteRegion op_printer.write_region(Region, Bool, Bool) -> try Unit;
            // Each leaves out the names given, segment sizes, and attributes at their defaults.
            WriteAttrDict op_printer.write_attr_dict(Op, [Str]) -> Unit;
            WriteKeywordAttrDict op_printer.write_attr_dict_with_keyword(Op, [Str]) -> Unit;
            WriteBareAttrDict op_printer.write_attr_dict_with_bare_enums(Op, [Str]) -> Unit;
            WritePropDict op_printer.write_prop_dict(Op, [Str]) -> Unit;

            // For results and entry arguments alike. An empty hint is none.
            NameValue names.name(Value, Str) -> Unit;
            // `read`, `write`, `allocate` or `free`, on a value or on memory in general.
            AddEffect effects.add(Str, {Value}) -> Unit;
        }
    };
}
pub(crate) use with_primitives;

/// The type of a primitive's parameter or result.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Sort {
    Unit,
    Bool,
    Int,
    Float,
    Str,
    Type,
    Attr,
    Map,
    Affine,
    Value,
    Op,
    Block,
    Region,
    Operand,
    Term,
    Body,
    /// Any type, the same throughout one call.
    T,
    U,
    Test,
    Storage,
    Enum,
    List(&'static Sort),
    Optional(&'static Sort),
    Tuple(&'static [Sort]),
}

/// One row of the table.
#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) primitive: Primitive,
    pub(crate) name: Option<&'static str>,
    #[cfg(any(test, feature = "__analysis"))]
    pub(crate) docs: &'static str,
    pub(crate) receiver: &'static str,
    pub(crate) method: &'static str,
    pub(crate) ambient: &'static [&'static str],
    pub(crate) params: &'static [Sort],
    pub(crate) result: Sort,
    pub(crate) is_fallible: bool,
}

macro_rules! sort {
    ([$item:tt]) => { Sort::List(&sort!($item)) };
    ({$item:tt}) => { Sort::Optional(&sort!($item)) };
    (($($item:tt),*)) => { Sort::Tuple(&[$(sort!($item)),*]) };
    ($name:ident) => { Sort::$name };
}

macro_rules! outcome {
    (try $result:tt) => {
        (sort!($result), true)
    };
    ($result:tt) => {
        (sort!($result), false)
    };
}

macro_rules! declare {
    ($(
        $(#[doc = $docs:literal])?
        $variant:ident $($name:literal)? $receiver:ident.$method:ident $([$ambient:ident])?
        ($($param:tt),*) -> $first:tt $($second:ident)? $([$($list:tt)*])? $({$($optional:tt)*})?;
    )*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Primitive {
            $($variant,)*
        }

        /// In the order of the variants.
        pub(crate) static PRIMITIVES: &[Row] = &[$({
            let outcome = outcome!($first $($second)? $([$($list)*])? $({$($optional)*})?);
            Row {
                primitive: Primitive::$variant,
                name: [$(Some($name),)? None][0],
                #[cfg(any(test, feature = "__analysis"))]
                docs: concat!($($docs)?),
                receiver: stringify!($receiver),
                method: stringify!($method),
                ambient: &[$(stringify!($ambient))?],
                params: &[$(sort!($param)),*],
                result: outcome.0,
                is_fallible: outcome.1,
            }
        },)*];
    };
}
with_primitives!(declare);

impl Primitive {
    pub(crate) fn row(self) -> &'static Row {
        &PRIMITIVES[self as usize]
    }
}
