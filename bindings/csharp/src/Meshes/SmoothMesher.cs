using Karst.Native;

namespace Karst;

/// <summary>
/// Meshes grids of ground. One thread at a time may use it, and each mesh lasts until the next.
/// </summary>
public sealed unsafe class SmoothMesher : Resource
{
    private readonly karst_smooth_mesher* mesher;

    public SmoothMesher()
    {
        karst_error error;
        karst_smooth_mesher* made;
        Errors.Check(Api.karst_smooth_mesher_create(null, Simd.Best, &made, &error), &error);
        mesher = made;
    }

    /// <summary>In full sun, from the grid's origin. It is open where ground meets a face.</summary>
    public Triangles<SmoothVertex> Mesh(Grid grid, float iso = Constants.KARST_DEFAULT_ISO)
    {
        using Lease lease = Write();
        karst_error error;
        karst_smooth_triangles mesh;
        fixed (Ground* samples = Errors.NotNull(grid, nameof(grid)).Samples)
        {
            var native = new karst_grid { Region = grid.Region, Samples = samples };
            Errors.Check(Api.karst_mesh_grid(mesher, &native, iso, &mesh, &error), &error);
        }
        return mesh.Spans();
    }

    private protected override void Free() => Api.karst_smooth_mesher_destroy(mesher);
}
