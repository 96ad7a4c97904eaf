// Writes the thin layer from the public headers, and a C program that prints what a compiler makes
// of the same declarations, for the tests to compare with it.
using Karst.Generator;

if (args.Length != 2)
{
    Console.Error.WriteLine("usage: Generator HEADER_FOLDER OUTPUT_FOLDER");
    return 2;
}

try
{
    var headers = new Headers();
    foreach (string path in Directory.GetFiles(args[0], "*.h").Order(StringComparer.Ordinal))
    {
        if (Path.GetFileName(path) != "vulkan.h")
        {
            HeaderParser.Read(path, headers);
        }
    }
    Directory.CreateDirectory(args[1]);
    Save("Native.g.cs", new BindingWriter(headers).Write());
    Save("probe.c", ProbeWriter.Write(headers));
    return 0;
}
catch (InvalidDataException failure)
{
    Console.Error.WriteLine(failure.Message);
    return 1;
}

// An unchanged file keeps its date, so that nothing is rebuilt.
void Save(string name, string text)
{
    string path = Path.Combine(args[1], name);
    if (!File.Exists(path) || File.ReadAllText(path) != text)
    {
        File.WriteAllText(path, text);
    }
}
