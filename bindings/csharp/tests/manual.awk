# Writes the manual's first block of C# to Program.cs, and the others to Manual.cs: a class as it
# is, and statements as a method that is given a world.
BEGIN { print "using System; using Karst; partial class Manual {" >"Manual.cs" }
/^```csharp$/ { file = blocks++ ? "Manual.cs" : "Program.cs"; first = 1; next }
/^```$/ && file { if (method) print "}" >file; file = ""; next }
file {
    if (first) method = blocks > 1 && $0 !~ /class /
    if (first && method) print "static void Block" blocks "(World world, Vec3 eye, Vec3 look) {" >file
    first = 0
    print >file
}
END { print "}" >"Manual.cs" }
