namespace Karst;

/// <summary>What an attribute is for. The names and numbers are those of Unity's.</summary>
public enum VertexUsage
{
    Position = 0,
    Normal = 1,
    Color = 3,
    TexCoord0 = 4,
    TexCoord1 = 5,
    TexCoord2 = 6,
    TexCoord3 = 7,
}

/// <summary>The type of an attribute's components. The numbers are those of Unity's.</summary>
public enum VertexFormat
{
    Real32 = 0,
    UNorm8 = 2,
    SNorm8 = 3,
    UNorm16 = 4,
    SNorm16 = 5,
    Whole8 = 6,
    Whole16 = 8,
}

/// <summary>One attribute of a vertex.</summary>
public readonly struct VertexPart(VertexUsage usage, VertexFormat format, int count, int offset)
{
    public VertexUsage Usage { get; } = usage;

    public VertexFormat Format { get; } = format;

    /// <summary>Of components.</summary>
    public int Count { get; } = count;

    /// <summary>In bytes.</summary>
    public int Offset { get; } = offset;

    /// <summary>Its name in Direct3D and Stride, such as "TEXCOORD1".</summary>
    public string Semantic => Usage.ToString().ToUpperInvariant();
}

/// <summary>
/// A vertex as data. Each layout follows Unity's rules: attributes come in order of usage with no
/// gaps, and each is a multiple of four bytes.
/// </summary>
public sealed class VertexLayout
{
    private VertexLayout(int stride, params VertexPart[] parts) =>
        (Stride, Parts) = (stride, Array.AsReadOnly(parts));

    /// <summary>Of <see cref="EngineVertex"/>, which stock shaders take.</summary>
    public static VertexLayout Engine { get; } = new(40,
        new(VertexUsage.Position, VertexFormat.Real32, 3, 0),
        new(VertexUsage.Normal, VertexFormat.SNorm8, 4, 12),
        new(VertexUsage.Color, VertexFormat.UNorm16, 4, 16),
        new(VertexUsage.TexCoord0, VertexFormat.Real32, 2, 24),
        new(VertexUsage.TexCoord1, VertexFormat.UNorm8, 4, 32),
        new(VertexUsage.TexCoord2, VertexFormat.UNorm8, 4, 36));

    /// <summary>Of <see cref="BlockVertex"/>, whose colour is in TexCoord1.</summary>
    public static VertexLayout Blocks { get; } = new(32,
        new(VertexUsage.Position, VertexFormat.Real32, 3, 0),
        new(VertexUsage.Normal, VertexFormat.SNorm8, 4, 12),
        new(VertexUsage.TexCoord0, VertexFormat.Whole16, 2, 16),
        new(VertexUsage.TexCoord1, VertexFormat.UNorm8, 4, 20),
        new(VertexUsage.TexCoord2, VertexFormat.Whole8, 4, 24),
        new(VertexUsage.TexCoord3, VertexFormat.Whole8, 4, 28));

    /// <summary>Of <see cref="SmoothVertex"/>, whose lamplight is the normal's W.</summary>
    public static VertexLayout Smooth { get; } = new(24,
        new(VertexUsage.Position, VertexFormat.Real32, 3, 0),
        new(VertexUsage.Normal, VertexFormat.SNorm16, 4, 12),
        new(VertexUsage.TexCoord0, VertexFormat.Whole8, 4, 20));

    /// <summary>Bytes from one vertex to the next.</summary>
    public int Stride { get; }

    public IReadOnlyList<VertexPart> Parts { get; }
}
