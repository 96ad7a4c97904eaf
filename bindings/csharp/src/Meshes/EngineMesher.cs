using Karst.Native;

namespace Karst;

/// <summary>
/// Joins blocks and ground into one mesh that an engine's stock shaders take. One thread at a time
/// may use it, and each mesh lasts until the next.
/// </summary>
public sealed unsafe class EngineMesher : Resource
{
    public const Conventions Unity = Conventions.LeftHanded | Conventions.Clockwise | Conventions.VUp;
    public const Conventions Stride = Conventions.Clockwise;

    private readonly karst_engine_mesher* mesher;
    private readonly bool isLeftHanded;

    /// <param name="conventions">Such as <see cref="Unity"/> or <see cref="Stride"/>.</param>
    /// <param name="bakeLight">Whether light and ambient occlusion darken the colours.</param>
    /// <param name="occlusionStrength">For baking: 0 to 1.</param>
    /// <param name="palette">The colours of ground; null is the default.</param>
    public EngineMesher(Conventions conventions, bool bakeLight = true, float occlusionStrength = 1,
        Palette? palette = null)
    {
        Palette colours = palette ?? Palette.Default;
        var desc = new karst_engine_desc
        {
            Conventions = conventions,
            BakeLight = bakeLight ? 1u : 0u,
            OcclusionStrength = occlusionStrength,
            Palette = &colours,
        };
        karst_error error;
        karst_engine_mesher* made;
        Errors.Check(Api.karst_engine_mesher_create(&desc, &made, &error), &error);
        mesher = made;
        isLeftHanded = (conventions & Conventions.LeftHanded) != 0;
    }

    /// <summary>The mesh of a world's latest event.</summary>
    public EngineMesh Mesh(WorldEvent change)
    {
        using Lease lease = change.World.Read();
        return Mesh(change.Blocks, change.Smooth, change.Origin);
    }

    /// <summary>Joins triangles with one origin. Either kind may be <c>default</c>.</summary>
    public EngineMesh Mesh(
        Triangles<BlockVertex> blocks, Triangles<SmoothVertex> ground, Int3 origin = default)
    {
        using Lease lease = Write();
        karst_error error;
        karst_engine_mesh mesh;
        fixed (BlockVertex* blockVertices = &blocks.Vertices.Start())
        fixed (SmoothVertex* groundVertices = &ground.Vertices.Start())
        fixed (uint* blockIndices = &blocks.Indices.Start(), groundIndices = &ground.Indices.Start())
        {
            var cubes = new karst_block_triangles
            {
                Vertices = blockVertices,
                Indices = blockIndices,
                VertexCount = (uint)blocks.Vertices.Length,
                IndexCount = (uint)blocks.Indices.Length,
                Clear = blocks.Clear,
            };
            var smooth = new karst_smooth_triangles
            {
                Vertices = groundVertices,
                Indices = groundIndices,
                VertexCount = (uint)ground.Vertices.Length,
                IndexCount = (uint)ground.Indices.Length,
            };
            Errors.Check(Api.karst_mesh_for_engine(mesher, &cubes, &smooth, &mesh, &error), &error);
        }
        var place = new Vec3(origin.X, origin.Y, origin.Z);
        return new EngineMesh(mesh, isLeftHanded ? place.Mirrored() : place);
    }

    private protected override void Free() => Api.karst_engine_mesher_destroy(mesher);
}
