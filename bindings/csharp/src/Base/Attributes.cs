// Attributes that compilers know by name, and that .NET Standard 2.1 lacks.
#pragma warning disable IDE0161 // Each needs a namespace of its own.

// Most calls put a 512-byte karst_error on the stack, which is read only after it is written.
[module: System.Runtime.CompilerServices.SkipLocalsInit]

namespace System.Runtime.CompilerServices
{
    [AttributeUsage(AttributeTargets.Module)]
    internal sealed class SkipLocalsInitAttribute : Attribute;
}

namespace System.Diagnostics.CodeAnalysis
{
    [AttributeUsage(AttributeTargets.Property)]
    internal sealed class UnscopedRefAttribute : Attribute;
}

namespace AOT
{
    /// <summary>Has IL2CPP and Mono's AOT compiler make an entry for native callers.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute(Type type) : Attribute
    {
        public Type Type { get; } = type;
    }
}
