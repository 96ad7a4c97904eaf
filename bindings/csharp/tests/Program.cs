using System.Reflection;

namespace Karst.Tests;

/// <summary>Runs every public method of each class whose name ends in "Tests".</summary>
internal static class Program
{
    /// <summary>What a C compiler makes of the headers, in lines of words.</summary>
    public static string[][] Declarations { get; private set; } = [];

    private static int Main(string[] arguments)
    {
        if (arguments is ["--exit-while-generating"])
        {
            LifetimeTests.ExitWhileGenerating();
        }
        Declarations = [.. File.ReadAllLines(arguments[0]).Select(line => line.Split(' '))];
        MethodInfo[] tests =
        [
            .. typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)),
        ];
        int passed = tests.Count(Passes);
        Console.WriteLine($"{passed} of {tests.Length} tests passed");
        return passed > 0 && passed == tests.Length ? 0 : 1;
    }

    private static bool Passes(MethodInfo test)
    {
        try
        {
            test.Invoke(null, null);
            return true;
        }
        catch (TargetInvocationException failure)
        {
            Console.WriteLine($"{test.Name}: {failure.InnerException}");
            return false;
        }
    }
}
