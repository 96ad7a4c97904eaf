using System.Numerics;
using Karst.Native;

namespace Karst;

/// <summary>
/// Makes triangles for another physics engine. One thread at a time may use it, and each mesh lasts
/// until the next.
/// </summary>
public sealed unsafe class ColliderMesher : Resource
{
    private readonly karst_collider_mesher* mesher;

    public ColliderMesher()
    {
        karst_error error;
        karst_collider_mesher* made;
        Errors.Check(Api.karst_collider_mesher_create(null, Simd.Best, &made, &error), &error);
        mesher = made;
    }

    /// <summary>
    /// Gives a region's surfaces, right-handed and counter-clockwise, from <paramref name="origin"/>.
    /// False unless the region and the voxels around it are loaded for queries.
    /// </summary>
    public bool TryMesh(World world, Box region, out Triangles<Vector3> triangles, out Int3 origin,
        Filter filter = Filter.None)
    {
        using Lease lease = Write();
        using Lease reading = Errors.NotNull(world, nameof(world)).Read();
        karst_error error;
        karst_collider mesh = default;
        Result result = Errors.Check(
            Api.karst_mesh_collider(mesher, world.Pointer, region, filter, &mesh, &error), &error);
        triangles = new((Vector3*)mesh.Positions, mesh.VertexCount, mesh.Indices, mesh.IndexCount);
        origin = mesh.Origin;
        return result == Result.Ok;
    }

    private protected override void Free() => Api.karst_collider_mesher_destroy(mesher);
}
