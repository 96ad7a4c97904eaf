using System.Numerics;
using static Karst.Tests.Scenes;

namespace Karst.Tests;

internal static class MeshTests
{
    public static void Each_engine_sees_the_front_of_every_face()
    {
        // Unity's front is where the cross product of two edges points; Stride's is the other side.
        foreach ((Conventions conventions, int front, int z) in
            new[] { (EngineMesher.Unity, 1, -1), (EngineMesher.Stride, -1, 1), (default, 1, 1) })
        {
            using var mesher = new EngineMesher(conventions);
            using var world = new World(Settings(Generator.From(new Plain(), Layers.Ground)));
            world.SetBlock(new Int3(70, 20, 70), Block.Glass);
            world.FinishEdits();
            world.AddViewer(Eye);
            int translucent = 0;
            while (world.Wait(out WorldEvent change))
            {
                EngineMesh mesh = mesher.Mesh(change);
                Check.Equal(z * change.Origin.Z, mesh.Origin.Z);
                CheckFaces(mesh, front);
                translucent += mesh.Triangles.Range(Pass.Translucent).Count;
            }
            Check.Equal(36, translucent);
        }
    }

    public static void A_grid_is_filled_and_meshed_with_no_world()
    {
        var grid = new Grid(new Region(new(0, 0, 0), new(9, 20, 5), 1));
        using var mesher = new SmoothMesher();
        Check.That(mesher.Mesh(grid).IsEmpty);
        grid.Fill(Generator.From(new Plain(), Layers.Ground));
        Check.Equal(0, grid[8, 0, 4].Density);
        Triangles<SmoothVertex> mesh = mesher.Mesh(grid);
        Check.Equal((9 * 5, 8 * 4 * 6), (mesh.Vertices.Length, mesh.Indices.Length));
        Check.Equal(10, Math.Round(mesh.Vertices.ToArray()[0].Position.Y, 1));
    }

    public static void Blocks_are_meshed_with_no_world_in_three_passes()
    {
        var blocks = new Block[BlockMesher.Size * BlockMesher.Size * BlockMesher.Size];
        (blocks[0], blocks[2], blocks[4]) = (Block.Brick, Block.RedFlower, Block.Water);
        using var mesher = new BlockMesher();
        Triangles<BlockVertex> mesh = mesher.Mesh(blocks);
        Check.Equal((0, 36), mesh.Range(Pass.Opaque));
        Check.Equal((36, 12), mesh.Range(Pass.CutOut));
        Check.Equal((48, 36), mesh.Range(Pass.Translucent));
        Check.Equal(Block.Brick, mesh.Vertices.ToArray()[(int)mesh.Indices.ToArray()[0]].Block);
    }

    public static void A_collider_is_the_floor_of_its_region()
    {
        using World world = Loaded();
        using var mesher = new ColliderMesher();
        var region = new Box(new(8, 5, 8), new(16, 15, 16));
        Check.That(mesher.TryMesh(world, region, out Triangles<Vector3> mesh, out Int3 origin));
        Check.Equal((6, 10f), (mesh.Indices.Length, origin.Y + mesh.Vertices.ToArray()[3].Y));
    }

    private static void CheckFaces(EngineMesh mesh, int front)
    {
        uint[] indices = mesh.Triangles.Indices.ToArray();
        EngineVertex[] vertices = mesh.Triangles.Vertices.ToArray();
        for (int i = 0; i < indices.Length; i += 3)
        {
            EngineVertex a = vertices[indices[i]];
            Vector3 b = vertices[indices[i + 1]].Position;
            Vector3 c = vertices[indices[i + 2]].Position;
            var normal = new Vector3(a.Normal[0], a.Normal[1], a.Normal[2]);
            Check.That(front * Vector3.Dot(Vector3.Cross(b - a.Position, c - a.Position), normal) > 0);
            Check.Equal(a.Position, Vector3.Clamp(a.Position, mesh.Min, mesh.Max));
        }
    }
}
