namespace Karst.Generator;

/// <summary>A C# enum, made of the C enumeration that has a given member.</summary>
/// <param name="Prefix">What its members' names lose.</param>
internal sealed record EnumRule(
    string Name, string Member, string Prefix, string Type, bool IsFlags = false);

/// <summary>
/// What the headers do not say: which declarations the idiomatic layer shows, and as what.
/// Everything else keeps its C name, in Karst.Native.
/// </summary>
internal static class Names
{
    public static readonly EnumRule[] Enums =
    [
        new("Result", "KARST_OK", "KARST_", "int"),
        new("Simd", "KARST_SIMD_BEST", "KARST_SIMD_", "int"),
        new("Block", "KARST_AIR", "KARST_", "byte"),
        new("BlockTraits", "KARST_BLOCK_SOLID", "KARST_BLOCK_", "uint", true),
        new("Side", "KARST_SIDE_NEG_X", "KARST_SIDE_", "byte"),
        new("GroundMaterial", "KARST_MATERIAL_ROCK", "KARST_MATERIAL_", "byte"),
        new("Layers", "KARST_LAYER_BLOCKS", "KARST_LAYER_", "uint", true),
        new("Pass", "KARST_PASS_OPAQUE", "KARST_PASS_", "int"),
        new("Shading", "KARST_SHADE_LIGHT", "KARST_SHADE_", "uint", true),
        new("Conventions", "KARST_ENGINE_CLOCKWISE", "KARST_ENGINE_", "uint", true),
        new("EventKind", "KARST_EVENT_MESH", "KARST_EVENT_", "int"),
        new("ShapeKind", "KARST_SHAPE_SPHERE", "KARST_SHAPE_", "int"),
        new("EditKind", "KARST_EDIT_FILL", "KARST_EDIT_", "int"),
        new("Filter", "KARST_FILTER_PLANTS", "KARST_FILTER_", "uint", true),
        new("CharacterStates", "KARST_CHARACTER_GROUNDED", "KARST_CHARACTER_", "uint", true),
        new("Gait", "KARST_GAIT_WALK", "KARST_GAIT_", "int"),
        new("DefaultBiome", "KARST_BIOME_OCEAN", "KARST_BIOME_", "byte"),
        new("LandTraits", "KARST_LAND_CLIFF", "KARST_LAND_", "byte", true),
        new("StructureKind", "KARST_STRUCTURE_OAK", "KARST_STRUCTURE_", "int"),
        new("Fractal", "KARST_FRACTAL_FBM", "KARST_FRACTAL_", "int"),
        new("SaveAccess", "KARST_SAVE_CREATE", "KARST_SAVE_", "int"),
        new("TerrainKind", "KARST_TERRAIN_HILLS", "KARST_TERRAIN_", "int"),
    ];

    /// <summary>Structs and typedefs, without "karst_", whose names change only in case.</summary>
    private static readonly string[] Shown = """
        biome biome_table block block_type block_vertex bounds box brightness character
        character_desc chunk_id edit_info edit_kind edit_report engine_vertex event_kind filter
        fractal gait glow ground hit int3 intent interval land light_levels light_sample model_voxel
        noise palette ray region result rgba save_access sea shape shape_kind simd smooth_vertex
        start structure_kind structure_table substance sweep terrain_desc terrain_kind vec3
        world_stats
        """.Split(' ', '\r', '\n');

    private static readonly Dictionary<string, string> Renamed = new()
    {
        ["karst_span"] = "HeightSpan",
        ["karst_structure"] = "StructureRule",
        ["karst_xz"] = "Column",
    };

    /// <summary>
    /// Types that say more than C's, by "struct.field", or by "field" alone in any struct where it
    /// is a number or an array of them. A bool is a property over the integer.
    /// </summary>
    private static readonly Dictionary<string, string> FieldTypes = new()
    {
        ["layer"] = "Layers",
        ["layers"] = "Layers",
        ["material"] = "GroundMaterial",
        ["position"] = "System.Numerics.Vector3",
        ["karst_block_type.flags"] = "BlockTraits",
        ["karst_block_vertex.block"] = "Block",
        ["karst_block_vertex.side"] = "Side",
        ["karst_character.flags"] = "CharacterStates",
        ["karst_engine_desc.conventions"] = "Conventions",
        ["karst_engine_mesh.max"] = "System.Numerics.Vector3",
        ["karst_engine_mesh.min"] = "System.Numerics.Vector3",
        ["karst_engine_vertex.uv"] = "System.Numerics.Vector2",
        ["karst_hit.started_inside"] = "bool",
        ["karst_intent.jump"] = "bool",
        ["karst_land.flags"] = "LandTraits",
        ["karst_smooth_vertex.dominant"] = "GroundMaterial",
        ["karst_smooth_vertex.secondary"] = "GroundMaterial",
        ["karst_span.solid_below"] = "bool",
        ["karst_structure.clears"] = "bool",
        ["karst_world_desc.triangle_shading"] = "Shading",
    };

    private static readonly Dictionary<string, string> Primitives = new()
    {
        ["bool"] = "bool",
        ["char"] = "byte",
        ["double"] = "double",
        ["float"] = "float",
        ["int8_t"] = "sbyte",
        ["int16_t"] = "short",
        ["int32_t"] = "int",
        ["int64_t"] = "long",
        ["size_t"] = "nuint",
        ["uint8_t"] = "byte",
        ["uint16_t"] = "ushort",
        ["uint32_t"] = "uint",
        ["uint64_t"] = "ulong",
        ["void"] = "void",
    };

    public static string Pascal(string name) => string.Concat(name.Split('_').Select(
        word => word[..1].ToUpperInvariant() + word[1..].ToLowerInvariant()));

    /// <summary>A type's name in the idiomatic layer, if it is shown there.</summary>
    public static string? Idiomatic(string type) =>
        Shown.FirstOrDefault(name => type == "karst_" + name) is string shown
            ? Pascal(shown)
            : Renamed.GetValueOrDefault(type);

    public static string? Primitive(string type) => Primitives.GetValueOrDefault(type);

    public static string? FieldType(Structure owner, Variable field) =>
        field.Pointers > 0 || Primitive(field.BaseType) is null
            ? null
            : FieldTypes.GetValueOrDefault($"{owner.Name}.{field.Name}")
                ?? FieldTypes.GetValueOrDefault(field.Name);

    /// <summary>Whether a field is private, behind a property that is a bool or a string.</summary>
    public static bool IsHidden(Structure owner, Variable field) =>
        FieldType(owner, field) == "bool" || (field.Type == "char" && Idiomatic(owner.Name) != null);

    public static string Field(Structure owner, Variable field) =>
        IsHidden(owner, field) ? field.Name : Pascal(field.Name);

    public static string Qualified(Structure type) =>
        Idiomatic(type.Name) is string name ? $"Karst.{name}" : $"Karst.Native.{type.Name}";
}
