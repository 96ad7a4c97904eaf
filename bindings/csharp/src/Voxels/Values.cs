using System.Numerics;
using Karst.Native;

namespace Karst;

/// <summary>Smooth ground at the centre of a voxel.</summary>
public readonly record struct Ground
{
    /// <param name="density">From 0, deep in solid, to 255, in clear air.</param>
    /// <param name="material">What it is made of.</param>
    public Ground(byte density, GroundMaterial material) =>
        (Density, Material) = (density, material);

    public static Ground Air => new(Constants.KARST_GROUND_AIR, default);

    public byte Density { get; }

    public GroundMaterial Material { get; }

    /// <summary>The ground this many steps outside a surface; inside it if negative.</summary>
    public static Ground AtDistance(float steps, GroundMaterial material) =>
        float.IsNaN(steps)
            ? throw new ArgumentException("The distance is NaN.", nameof(steps))
            : new((byte)Math.Clamp(128 + steps * Constants.KARST_DENSITY_PER_STEP, 0, 255), material);
}

/// <summary>The light of lamps: a level from 0 to 15 for each colour.</summary>
public readonly record struct Glow
{
    public Glow(int red, int green, int blue) =>
        Bits = (uint)(red | green | blue) <= 15
            ? (ushort)(red | green << 4 | blue << 8)
            : throw new ArgumentException("A glow's levels run from 0 to 15.");

    public int Red => Bits & 15;

    public int Green => Bits >> 4 & 15;

    public int Blue => Bits >> 8 & 15;

    internal ushort Bits { get; }
}

public partial record struct LightSample
{
    /// <summary>What to multiply a linear colour by, so that it matches the terrain.</summary>
    /// <param name="daylight">From 0 at night to 1 by day.</param>
    public readonly Vector3 Shade(float daylight = 1)
    {
        Brightness shade = Api.karst_shade(this, daylight, 1);
        return new(shade.Colours[0], shade.Colours[1], shade.Colours[2]);
    }
}

public unsafe partial record struct Palette
{
    public static Palette Default => *Api.karst_default_palette();
}

public unsafe partial record struct BlockType
{
    /// <summary>A solid, untextured type of one colour.</summary>
    public static BlockType Solid(string name, Rgba colour) =>
        Api.karst_solid_block(null, colour) with { Name = name };
}
