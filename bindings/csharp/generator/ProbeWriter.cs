namespace Karst.Generator;

/// <summary>
/// Writes a C program that prints each size, offset, constant and signature as the compiler has it,
/// beside its name in C#.
/// </summary>
internal static class ProbeWriter
{
    private const string Preamble = """
        #include <stdio.h>
        #define SIZE(type, name) printf("struct %s %zu\n", name, sizeof(type));
        #define FIELD(type, field, name) \
            printf("field %s %zu %zu\n", name, offsetof(type, field), sizeof(((type *)0)->field));
        #define NUMBER(name) printf("constant %s %.17g\n", #name, (double)(name));
        #define TEXT(name) printf("constant %s %s\n", #name, name);
        // Integer, pointer, float or struct, by the compiler's own numbers for them, and the size.
        #define PASSED(type) \
            printf(" %c%zu", "?iiiip??f???s"[__builtin_classify_type(*(type *)0)], sizeof(type));
        #define IS(name, type) \
            _Static_assert(__builtin_types_compatible_p(__typeof__(name), type), #name);
        int main(void) {
        """;

    public static string Write(Headers headers) => string.Join('\n', [
        .. headers.Files.Select(file => $"#include <karst/{file}>"),
        Preamble,
        .. headers.Structures.SelectMany(Layout),
        .. headers.Constants.Select(
            constant => $"{(constant.Value[0] == '"' ? "TEXT" : "NUMBER")}({constant.Name})"),
        .. headers.Functions.Select(Signature),
        "}\n",
    ]);

    private static IEnumerable<string> Layout(Structure type) => type.Fields is null ? [] :
    [
        $"SIZE({type.Name}, \"{Names.Qualified(type)}\")",
        .. type.Fields.Select(field => $"FIELD({type.Name}, {field.Name}, " +
            $"\"{Names.Qualified(type)} {Names.Field(type, field)}\")"),
    ];

    private static string Signature(Function function)
    {
        string[] types = [.. function.Parameters.Select(parameter => parameter.Type)];
        string result = function.Result.Type;
        string list = types.Length == 0 ? "void" : string.Join(", ", types);
        IEnumerable<string> passed = types.Prepend(result).Select(
            type => type == "void" ? "printf(\" void\");" : $"PASSED({type})");
        return $"IS({function.Name}, {result}({list})) printf(\"function {function.Name}\"); " +
            $"{string.Join(' ', passed)} puts(\"\");";
    }
}
