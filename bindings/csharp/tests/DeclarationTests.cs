using System.Globalization;
using System.Reflection;
using System.Runtime.InteropServices;
using Karst.Native;

namespace Karst.Tests;

/// <summary>The thin layer, against what a C compiler makes of the headers.</summary>
internal static class DeclarationTests
{
    private const BindingFlags Fields =
        BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;

    public static void Structs_have_the_sizes_and_offsets_of_C()
    {
        Compare("struct", words => $"{words[1]} {Size(Named(words[1]))}");
        Compare("field", words =>
        {
            Type type = Named(words[1]);
            int size = Size(type.GetField(words[2], Fields)!.FieldType);
            return $"{words[1]} {words[2]} {Marshal.OffsetOf(type, words[2])} {size}";
        });
    }

    public static void Constants_have_the_values_of_C() => Compare("constant", words =>
    {
        object value = typeof(Constants).GetField(words[1])!.GetValue(null)!;
        bool isSame = value is not string
            && Convert.ToDouble(value, CultureInfo.InvariantCulture)
                == double.Parse(words[2], CultureInfo.InvariantCulture);
        return $"{words[1]} {(isSame ? words[2] : value)}";
    });

    public static void Functions_have_the_signatures_of_C() => Compare("function", words =>
    {
        MethodInfo function = typeof(Api).GetMethod(words[1])!;
        return string.Join(' ', function.GetParameters().Prepend(function.ReturnParameter)
            .Select(Passed).Prepend(words[1]));
    });

    public static void Every_function_is_in_its_library() => Marshal.PrelinkAll(typeof(Api));

    public static void Layouts_describe_their_vertices_by_Unitys_rules()
    {
        CheckLayout<EngineVertex>(
            VertexLayout.Engine, "Position", "Normal", "Colour", "Uv", "Light", "Surface");
        CheckLayout<BlockVertex>(
            VertexLayout.Blocks, "Position", "Normal", "Uv", "Colour", "Block", "Lamps");
        CheckLayout<SmoothVertex>(VertexLayout.Smooth, "Position", "Normal", "Dominant");
        Check.Equal("TEXCOORD1", VertexLayout.Engine.Parts[4].Semantic);
    }

    private static void CheckLayout<T>(VertexLayout layout, params string[] fields)
    {
        Check.Equal(fields.Length, layout.Parts.Count);
        int offset = 0;
        for (int i = 0; i < fields.Length; i++)
        {
            VertexPart part = layout.Parts[i];
            Check.That(i == 0 || part.Usage > layout.Parts[i - 1].Usage);
            Check.Equal(offset, part.Offset);
            Check.Equal(offset, (int)Marshal.OffsetOf<T>(fields[i]));
            offset += part.Count * int.Parse(
                [.. part.Format.ToString().Where(char.IsDigit)], provider: CultureInfo.InvariantCulture) / 8;
            Check.Equal(0, offset % 4);
        }
        Check.Equal(layout.Stride, offset);
        Check.Equal(layout.Stride, Marshal.SizeOf<T>());
    }

    private static void Compare(string kind, Func<string[], string> inCSharp)
    {
        string[][] lines = [.. Program.Declarations.Where(words => words[0] == kind)];
        Check.That(lines.Length > 50);
        Array.ForEach(lines, words => Check.Equal(string.Join(' ', words[1..]), inCSharp(words)));
    }

    private static Type Named(string name) => typeof(Api).Assembly.GetType(name, true)!;

    private static Type Bare(Type type) => type.IsEnum ? Enum.GetUnderlyingType(type) : type;

    private static int Size(Type type) => type.IsPointer ? IntPtr.Size : Marshal.SizeOf(Bare(type));

    private static string Passed(ParameterInfo parameter)
    {
        Type type = Bare(parameter.ParameterType);
        UnmanagedType? marshalled = parameter.GetCustomAttribute<MarshalAsAttribute>()?.Value;
        return type == typeof(void) ? "void"
            : type == typeof(bool) && marshalled == UnmanagedType.U1 ? "i1"
            : type.IsPointer ? $"p{Size(type)}"
            : type == typeof(float) || type == typeof(double) ? $"f{Size(type)}"
            : type.IsPrimitive ? $"i{Size(type)}"
            : $"s{Size(type)}";
    }
}
