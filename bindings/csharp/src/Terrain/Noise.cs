using Karst.Native;

namespace Karst;

public unsafe partial record struct Noise
{
    public static Noise Default => Api.karst_noise_defaults();

    /// <summary>The noise at a point. Many samples cost far less as a grid.</summary>
    public readonly float At(double x, double z)
    {
        Noise noise = this;
        return Checked(Api.karst_noise_2d(&noise, null, x, z));
    }

    /// <inheritdoc cref="At(double, double)"/>
    public readonly float At(double x, double y, double z)
    {
        Noise noise = this;
        return Checked(Api.karst_noise_3d(&noise, x, y, z));
    }

    /// <summary>Sets a value for each column of a region, X fastest.</summary>
    public readonly void Fill2D(Region region, Span<float> values)
    {
        Errors.NeedRoom(values.Length, region.Size.X, 1, region.Size.Z, nameof(values));
        Noise noise = this;
        karst_error error;
        fixed (float* first = values)
        {
            Errors.Check(Api.karst_noise_grid_2d(&noise, null, &region, Simd.Best, first, &error), &error);
        }
    }

    /// <summary>Sets a value for each sample of a region, in its order.</summary>
    public readonly void Fill3D(Region region, Span<float> values)
    {
        Errors.NeedRoom(values.Length, region.Size.X, region.Size.Y, region.Size.Z, nameof(values));
        Noise noise = this;
        karst_error error;
        fixed (float* first = values)
        {
            Errors.Check(Api.karst_noise_grid_3d(&noise, &region, Simd.Best, first, &error), &error);
        }
    }

    private readonly float Checked(float value)
    {
        if (!float.IsNaN(value))
        {
            return value;
        }
        Noise noise = this;
        karst_error error;
        Errors.Check(Api.karst_noise_check(&noise, &error), &error);
        throw new ArgumentException("A coordinate is NaN or beyond 2^53.");
    }
}
