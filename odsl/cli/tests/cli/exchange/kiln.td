include "mlir/IR/EnumAttr.td"
include "mlir/IR/OpBase.td"
include "mlir/Interfaces/InferTypeOpInterface.td"
include "mlir/Interfaces/SideEffectInterfaces.td"

def Kiln_Dialect : Dialect {
  let name = "kiln";
  let cppNamespace = "::kiln";
  let summary = "Fires pottery.";
  let useDefaultTypePrinterParser = 1;
}

class Kiln_Op<string mnemonic, list<Trait> traits = []> : Op<Kiln_Dialect, mnemonic, traits>;

def Kiln_Glaze : I32EnumAttr<"Glaze", "A finish.",
    [I32EnumAttrCase<"Matte", 0, "matte">, I32EnumAttrCase<"Gloss", 3, "gloss">]> {
  let cppNamespace = "::kiln";
  let genSpecializedAttr = 0;
}
def Kiln_GlazeAttr : EnumAttr<Kiln_Dialect, Kiln_Glaze, "glaze"> {
  let assemblyFormat = "`<` $value `>`";
}

def Kiln_Pot : TypeDef<Kiln_Dialect, "Pot"> {
  let mnemonic = "pot";
  let parameters = (ins "::mlir::Type":$clay, ArrayRefParameter<"int64_t">:$sizes);
  let assemblyFormat = "`<` $clay `:` $sizes `>`";
}

def Kiln_Clay : AnyTypeOf<[F32, VectorOfLengthAndType<[2, 4], [I8]>], "clay">;
def Kiln_Dry : Type<CPred<"isDry($_self)">, "dry">;

class Kiln_MixOp<string mnemonic, Type type> : Kiln_Op<mnemonic, [Pure, SameOperandsAndResultType]> {
  let arguments = (ins type:$lhs, type:$rhs);
  let results = (outs type:$result);
  let assemblyFormat = "$lhs `,` $rhs attr-dict `:` type($result)";
}

def Kiln_KneadOp : Kiln_MixOp<"knead", Kiln_Clay> {
  let summary = "Works two lumps into one.";
  let description = [{
    ```mlir
    %c = kiln.knead %a, %b : f32
    ```

    ```mlir
    %c = kiln.knead ...
    ```
  }];
}
def Kiln_SieveOp : Kiln_MixOp<"sieve", Kiln_Dry>;

def Kiln_SmashOp : Kiln_Op<"smash", [TypesMatchWith<"shards are of the clay", "pot", "shard",
    "::llvm::cast<PotType>($_self).getClay()">]> {
  let arguments = (ins Arg<Kiln_Pot, "What breaks.", [MemFree]>:$pot,
                       DefaultValuedAttr<Kiln_GlazeAttr, "::kiln::Glaze::Gloss">:$glaze,
                       OptionalAttr<ConfinedAttr<I32Attr, [IntMinValue<1>]>>:$blows);
  let results = (outs AnyType:$shard, Index:$count);
  let assemblyFormat = "$pot (`glazed` $glaze^)? attr-dict `:` qualified(type($pot))";
  let hasVerifier = 1;
}

def Kiln_StackOp : Kiln_Op<"stack", [AttrSizedOperandSegments]> {
  let arguments = (ins Variadic<I32>:$lower, Variadic<I32>:$upper);
  let assemblyFormat = "$lower $upper attr-dict";
}

def Kiln_StampOp : Kiln_Op<"stamp"> {
  let arguments = (ins StrAttr:$mark);
  let assemblyFormat = "custom<Mark>($mark) attr-dict";
}

def Kiln_FireOp : Kiln_Op<"fire"> {
  let regions = (region SizedRegion<1>:$body);
  let hasCustomAssemblyFormat = 1;
}
