using System.Numerics;
using Karst.Native;

namespace Karst;

public partial record struct Int3
{
    /// <summary>The chunk that holds this voxel.</summary>
    public readonly Int3 Chunk() => Api.karst_chunk_at(this);

    public static Int3 operator +(Int3 a, Int3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

    public static Int3 operator -(Int3 a, Int3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
}

public partial record struct Vec3
{
    /// <summary>The voxel that holds this position.</summary>
    public readonly Int3 Voxel() => Api.karst_voxel_at(this);

    /// <summary>Takes a position or a direction to a left-handed engine, or back.</summary>
    public readonly Vec3 Mirrored() => new(X, Y, -Z);

    public static implicit operator Vec3(Vector3 vector) => new(vector.X, vector.Y, vector.Z);

    public static explicit operator Vector3(Vec3 a) => new((float)a.X, (float)a.Y, (float)a.Z);

    public static Vec3 operator +(Vec3 a, Vec3 b) => new(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

    public static Vec3 operator -(Vec3 a, Vec3 b) => new(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

    public static Vec3 operator *(Vec3 a, double scale) =>
        new(a.X * scale, a.Y * scale, a.Z * scale);
}

public partial record struct Region
{
    /// <summary>Where a sample is in an array over the region.</summary>
    public readonly int Index(int i, int j, int k) => (j * Size.Z + k) * Size.X + i;

    /// <summary>The voxel at a sample.</summary>
    public readonly Int3 Voxel(int i, int j, int k) =>
        Origin + new Int3(i * Step, j * Step, k * Step);
}

public partial record struct Bounds
{
    /// <summary>The cube that reaches <paramref name="radius"/> along each axis.</summary>
    public static Bounds Around(Vec3 centre, double radius) =>
        Api.karst_bounds_around(centre, radius);
}

public partial record struct Shape
{
    public static Shape Sphere(Vec3 centre, double radius) => Api.karst_shape_sphere(centre, radius);

    public static Shape Box(Vec3 corner, Vec3 opposite) => Api.karst_shape_box(corner, opposite);

    public static Shape Capsule(Vec3 from, Vec3 to, double radius) =>
        Api.karst_shape_capsule(from, to, radius);

    /// <summary>The shape that holds exactly these voxels.</summary>
    public static Shape Voxels(Box box) => Api.karst_shape_voxels(box);

    /// <summary>Whether ground added with this shape would reach into a box.</summary>
    public readonly bool Overlaps(Bounds box) => Api.karst_shape_overlaps(this, box);

    /// <summary>Whether any of the blocks that fill this shape would overlap a box.</summary>
    public readonly bool BlocksOverlap(Bounds box) => Api.karst_shape_blocks_overlap(this, box);
}
