using System.Numerics;
using Karst.Native;

namespace Karst;

/// <summary>
/// Indexed triangles in native memory, which belongs to the world or mesher that gave them. They
/// last until its next mesh or until it is disposed of, and it must stay reachable until then.
/// </summary>
public readonly ref struct Triangles<TVertex> where TVertex : unmanaged
{
    internal unsafe Triangles(TVertex* vertices, uint vertexCount, uint* indices, uint indexCount,
        karst_clear_counts clear = default)
    {
        Vertices = new(vertices, checked((int)vertexCount));
        Indices = new(indices, checked((int)indexCount));
        Clear = clear;
    }

    public ReadOnlySpan<TVertex> Vertices { get; }

    public ReadOnlySpan<uint> Indices { get; }

    public bool IsEmpty => Indices.IsEmpty;

    internal karst_clear_counts Clear { get; }

    /// <summary>The indices that one pass draws: a submesh.</summary>
    public (int First, int Count) Range(Pass pass)
    {
        int cutOut = (int)Clear.CutOut, translucent = (int)Clear.Translucent;
        int opaque = Indices.Length - cutOut - translucent;
        return pass switch
        {
            Pass.Opaque => (0, opaque),
            Pass.CutOut => (opaque, cutOut),
            Pass.Translucent => (opaque + cutOut, translucent),
            _ => throw new ArgumentOutOfRangeException(nameof(pass), $"{pass} is not a pass."),
        };
    }
}

/// <summary>A mesh in an engine's conventions.</summary>
public readonly ref struct EngineMesh
{
    internal unsafe EngineMesh(karst_engine_mesh mesh, Vec3 origin)
    {
        Triangles = new(mesh.Vertices, mesh.VertexCount, mesh.Indices, mesh.IndexCount, mesh.Clear);
        (Origin, Min, Max) = (origin, mesh.Min, mesh.Max);
    }

    public Triangles<EngineVertex> Triangles { get; }

    /// <summary>Where to put it, in the engine's coordinates.</summary>
    public Vec3 Origin { get; }

    /// <summary>The lowest corner of its bounds, from its origin.</summary>
    public Vector3 Min { get; }

    /// <summary>The highest.</summary>
    public Vector3 Max { get; }
}

internal static unsafe class NativeTriangles
{
    public static Triangles<BlockVertex> Spans(this karst_block_triangles mesh) =>
        new(mesh.Vertices, mesh.VertexCount, mesh.Indices, mesh.IndexCount, mesh.Clear);

    public static Triangles<SmoothVertex> Spans(this karst_smooth_triangles mesh) =>
        new(mesh.Vertices, mesh.VertexCount, mesh.Indices, mesh.IndexCount);
}
