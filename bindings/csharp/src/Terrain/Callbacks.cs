using System.Runtime.InteropServices;
using AOT;
using Karst.Native;
using static Karst.GeneratorContext;

namespace Karst;

/// <summary>
/// The ways in from native code. They are static, which is all that ahead-of-time compilers can
/// export, and no exception leaves them.
/// </summary>
internal static unsafe class Callbacks
{
    // These keep the delegates from being collected.
    private static readonly FillFunction FillEntry = Fill;
    private static readonly BoundFunction BoundEntry = Bound;
    private static readonly HookFunction SurfaceEntry = Surface;
    private static readonly HookFunction CarvingEntry = Carving;

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate Result FillFunction(void* context, karst_fill* fill, karst_error* error);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate Result BoundFunction(
        void* context, Region* region, Simd simd, HeightSpan* span, karst_error* error);

    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    private delegate Result HookFunction(
        void* context, Region* region, Simd simd, float* values, karst_error* error);

    public static karst_generator Attach(IGenerator generator, GeneratorContext context) => new()
    {
        Fill = (void*)Marshal.GetFunctionPointerForDelegate(FillEntry),
        Bound = generator is IBoundedGenerator
            ? (void*)Marshal.GetFunctionPointerForDelegate(BoundEntry)
            : null,
        Context = context.Register(generator),
    };

    public static void Attach(TerrainHooks hooks, TerrainDesc* desc, GeneratorContext context)
    {
        Attach(hooks.Surface, SurfaceEntry, ref desc->Surface, context);
        Attach(hooks.Carving, CarvingEntry, ref desc->Carving, context);
    }

    private static void Attach(
        ITerrainHook? hook, HookFunction entry, ref karst_terrain_hook slot, GeneratorContext context)
    {
        if (hook != null)
        {
            slot.Sample = (void*)Marshal.GetFunctionPointerForDelegate(entry);
            slot.Context = context.Register(hook);
        }
    }

    [MonoPInvokeCallback(typeof(FillFunction))]
    private static Result Fill(void* context, karst_fill* fill, karst_error* error)
    {
        var callback = Callback.At(context);
        try
        {
            ((IGenerator)callback.User).Fill(new FillRequest(fill));
            return Result.Ok;
        }
        catch (Exception exception)
        {
            return callback.Context.Fail(exception, error);
        }
    }

    [MonoPInvokeCallback(typeof(BoundFunction))]
    private static Result Bound(
        void* context, Region* region, Simd simd, HeightSpan* span, karst_error* error)
    {
        var callback = Callback.At(context);
        try
        {
            *span = ((IBoundedGenerator)callback.User).Bound(*region);
            return Result.Ok;
        }
        catch (Exception exception)
        {
            return callback.Context.Fail(exception, error);
        }
    }

    [MonoPInvokeCallback(typeof(HookFunction))]
    private static Result Surface(
        void* context, Region* region, Simd simd, float* values, karst_error* error) =>
        Sample(Callback.At(context), *region, 1, values, error);

    [MonoPInvokeCallback(typeof(HookFunction))]
    private static Result Carving(
        void* context, Region* region, Simd simd, float* values, karst_error* error) =>
        Sample(Callback.At(context), *region, region->Size.Y, values, error);

    private static Result Sample(
        Callback callback, Region region, int height, float* values, karst_error* error)
    {
        try
        {
            int count = region.Size.X * height * region.Size.Z;
            ((ITerrainHook)callback.User).Sample(region, new Span<float>(values, count));
            return Result.Ok;
        }
        catch (Exception exception)
        {
            return callback.Context.Fail(exception, error);
        }
    }
}
