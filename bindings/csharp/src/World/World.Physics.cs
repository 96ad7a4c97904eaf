using Karst.Native;

namespace Karst;

public unsafe partial record struct CharacterDesc
{
    public static CharacterDesc Default => Api.karst_character_defaults();

    /// <summary>The body of such a character at a position.</summary>
    public readonly Bounds BoundsAt(Vec3 position)
    {
        CharacterDesc desc = this;
        return Api.karst_character_bounds(&desc, position);
    }
}

// Rays, boxes and characters. All are queries.
public sealed unsafe partial class World
{
    /// <summary>
    /// Gives <see cref="Result.Hit"/> at the first terrain, <see cref="Result.Ok"/> if there is
    /// none, or <see cref="Result.NotReady"/> at terrain that is not loaded. The hit says how far it
    /// got in each case.
    /// </summary>
    public Result Raycast(in Ray ray, out Hit hit)
    {
        using Lease lease = Read();
        karst_error error;
        fixed (Ray* cast = &ray)
        fixed (Hit* end = &hit)
        {
            return Check(Api.karst_raycast(Pointer, cast, end, &error), &error);
        }
    }

    /// <summary>Moves a box until it meets terrain, with the results of a ray.</summary>
    public Result SweepBox(in Sweep sweep, out Hit hit)
    {
        using Lease lease = Read();
        karst_error error;
        fixed (Sweep* swept = &sweep)
        fixed (Hit* end = &hit)
        {
            return Check(Api.karst_sweep_box(Pointer, swept, end, &error), &error);
        }
    }

    /// <summary>Whether a box overlaps terrain, with the results of a ray.</summary>
    public Result OverlapBox(Bounds box, Filter filter = Filter.None)
    {
        using Lease lease = Read();
        karst_error error;
        return Check(Api.karst_overlap_box(Pointer, box, filter, &error), &error);
    }

    /// <summary>
    /// Moves a character on by up to a second. False if it came to terrain that is not loaded,
    /// where it waits.
    /// </summary>
    public bool StepCharacter(
        ref Character character, CharacterDesc desc, Intent intent, double seconds)
    {
        using Lease lease = Read();
        karst_error error;
        fixed (Character* body = &character)
        {
            Result result = Api.karst_character_step(Pointer, &desc, &intent, seconds, body, &error);
            return Check(result, &error) == Result.Ok;
        }
    }

    /// <summary>
    /// Sets a character down on the highest floor within <paramref name="depth"/> under a point,
    /// with the results of a ray. Only a hit changes it.
    /// </summary>
    public Result PlaceCharacter(ref Character character, CharacterDesc desc, Vec3 from, double depth)
    {
        using Lease lease = Read();
        karst_error error;
        fixed (Character* body = &character)
        {
            return Check(Api.karst_character_place(Pointer, &desc, from, depth, body, &error), &error);
        }
    }
}
