using System.Globalization;

namespace Karst.Generator;

/// <summary>A field, a parameter or a result.</summary>
/// <param name="Type">As C writes it, without any array's extents.</param>
/// <param name="Extents">Of an array, as expressions.</param>
internal sealed record Variable(string Name, string Type, string[] Extents, string Doc)
{
    public int Pointers => Type.Count(letter => letter == '*');

    public string BaseType =>
        Type.Replace('*', ' ').Split(' ').Last(word => word is not ("" or "const"));
}

/// <param name="Fields">Null if it is opaque.</param>
internal sealed record Structure(string Name, Variable[]? Fields, string Doc);

internal sealed record Function(
    string Name, Variable Result, Variable[] Parameters, string Library, string Doc);

internal sealed record Constant(string Name, string Value, string Doc);

internal sealed record Enumeration(Constant[] Members, string Doc);

/// <summary>All that the public headers declare.</summary>
internal sealed class Headers
{
    public List<string> Files { get; } = [];
    public List<Structure> Structures { get; } = [];
    public List<Function> Functions { get; } = [];
    public List<Constant> Constants { get; } = [];
    public List<Enumeration> Enumerations { get; } = [];

    /// <summary>The integer type behind each other typedef.</summary>
    public Dictionary<string, string> Aliases { get; } = [];

    /// <summary>The items in an array whose extents are sums of numbers and constants.</summary>
    public int Length(Variable array) =>
        array.Extents.Aggregate(1, (product, extent) => product * Sum(extent));

    private int Sum(string expression) =>
        expression.Split('+', StringSplitOptions.TrimEntries).Sum(term =>
            int.TryParse(term, CultureInfo.InvariantCulture, out int number)
                ? number
                : Sum(Constants.Find(constant => constant.Name == term)?.Value
                    ?? throw new InvalidDataException($"cannot work out the extent {term}")));
}
