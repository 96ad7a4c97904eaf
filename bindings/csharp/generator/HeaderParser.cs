using System.Globalization;
using System.Text.RegularExpressions;

namespace Karst.Generator;

/// <summary>Reads the little of C that the headers use, and refuses anything else.</summary>
internal sealed class HeaderParser(Headers headers, string file, string library)
{
    // In the text being parsed, "@7@" stands for comments[7].
    private readonly List<string> comments = [];

    public static void Read(string path, Headers headers)
    {
        string text = File.ReadAllText(path);
        bool isIo = text.Contains("Part of karst-io", StringComparison.Ordinal);
        headers.Files.Add(Path.GetFileName(path));
        new HeaderParser(headers, path, isIo ? "karst-io" : "karst").Parse(text);
    }

    private void Parse(string text)
    {
        text = Regex.Replace(text, @"^(.*?)///<(.*)$",
            line => Mark(line.Groups[2].Value) + line.Groups[1].Value, RegexOptions.Multiline);
        text = Regex.Replace(text, "///(.*)", comment => Mark(comment.Groups[1].Value));
        text = Regex.Replace(text, @"//.*|\\\n", "");
        text = Regex.Replace(text, @"((?:@\d+@\s*)*)#(.*)", TakeDirective);

        int depth = 0, start = 0;
        for (int at = 0; at < text.Length; at++)
        {
            depth += text[at] == '{' ? 1 : text[at] == '}' ? -1 : 0;
            bool isInline = text[at] == '}' && text[start..at].Contains("static inline");
            if (depth == 0 && (text[at] == ';' || isInline))
            {
                if (!isInline)
                {
                    TakeStatement(Regex.Replace(text[start..at], @"\s+", " "));
                }
                start = at + 1;
            }
        }
    }

    private string Mark(string comment)
    {
        comments.Add(comment.Trim());
        return $"@{comments.Count - 1}@ ";
    }

    private (string Code, string Doc) Unmark(string text) => (
        Regex.Replace(text, @"@\d+@", "").Trim(),
        string.Join(' ', Regex.Matches(text, @"@(\d+)@").Select(
            mark => comments[int.Parse(mark.Groups[1].Value, CultureInfo.InvariantCulture)])));

    // Keeps macros that stand for a number or a string.
    private string TakeDirective(Match directive)
    {
        Match macro = Regex.Match(directive.Groups[2].Value,
            @"^define (KARST_\w+) +((?:[-(""\d]|U?INT\d|KARST_\w+_LIMIT).*?) *$");
        if (macro.Success)
        {
            headers.Constants.Add(new(
                macro.Groups[1].Value, macro.Groups[2].Value, Unmark(directive.Value).Doc));
        }
        return "";
    }

    private void TakeStatement(string statement)
    {
        string[] parts = statement.Split('{', '}');
        (string head, string doc) = Unmark(parts[0]);
        switch (head.Split(' '), parts.Length)
        {
            case (["enum"], 3):
                TakeEnumeration(parts[1], Unmark(parts[0] + parts[2]).Doc);
                break;
            case (["typedef", "struct", string name], 3):
                Variable[] fields = [.. parts[1].Split(';').SkipLast(1).SelectMany(Fields)];
                headers.Structures.Add(new(name, fields, doc));
                break;
            case (["typedef", "struct", _, string name], 1):
                headers.Structures.Add(new(name, null, doc));
                break;
            case (["struct", _], 1):
                break;
            case (["typedef", string type, string name], 1):
                headers.Aliases.Add(name, type);
                break;
            case (["KARST_API", ..], 1):
                TakeFunction(head["KARST_API ".Length..], doc);
                break;
            default:
                throw Unknown(statement);
        }
    }

    private void TakeEnumeration(string body, string doc)
    {
        var members = new List<Constant>();
        foreach ((string code, string memberDoc) in body.Split(',').Select(Unmark))
        {
            if (code.Split('=', StringSplitOptions.TrimEntries) is [not "", ..] sides)
            {
                string next = members.Count == 0 ? "0" : $"{members[^1].Name} + 1";
                string own = members.Count == 0 && !body.Contains(',') ? doc : memberDoc;
                members.Add(new(sides[0], sides.Length > 1 ? sides[1] : next, own));
            }
        }
        headers.Constants.AddRange(members);
        headers.Enumerations.Add(new([.. members], doc));
    }

    private void TakeFunction(string code, string doc)
    {
        // .NET cannot call a variadic function. Callbacks write their karst_error themselves.
        if (code.Contains("...", StringComparison.Ordinal))
        {
            return;
        }
        if (code.Split('(', ')') is not [string head, string list, ""])
        {
            throw Unknown(code);
        }
        Variable result = Declared(head, "");
        Variable[] parameters = list == "void" ? [] : [.. list.Split(',').Select(Parameter)];
        headers.Functions.Add(new(result.Name, result, parameters, library, doc));
    }

    private Variable Parameter(string code)
    {
        Variable parameter = Declared(code, "");
        return parameter.Extents.Length == 0
            ? parameter
            : parameter with { Type = parameter.Type + " *", Extents = [] };
    }

    private IEnumerable<Variable> Fields(string declaration)
    {
        (string code, string doc) = Unmark(declaration);
        if (Regex.Match(code, @"\(\*(\w+)\)") is { Success: true } callback)
        {
            return [new(callback.Groups[1].Value, "void *", [], $"{code}. {doc}")];
        }
        string[] names = code.Split(',');
        Variable first = Declared(names[0], doc);
        string type = first.Type.TrimEnd('*', ' ');
        return names.Skip(1).Select(name => Declared($"{type} {name}", doc)).Prepend(first);
    }

    private Variable Declared(string code, string doc)
    {
        Match match = Regex.Match(code.Trim(), @"^([\w *]+[ *])(\w+)(?:\[([^\]]+)\])*$");
        if (!match.Success)
        {
            throw Unknown(code);
        }
        string[] extents = [.. match.Groups[3].Captures.Select(extent => extent.Value)];
        return new(match.Groups[2].Value, match.Groups[1].Value.Trim(), extents, doc);
    }

    private InvalidDataException Unknown(string code) =>
        new($"{file}: cannot read \"{Unmark(code).Code}\"");
}
