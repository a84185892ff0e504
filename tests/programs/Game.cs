// A right solution for depth 2. It needs no implicit usings, and no feature after C# 7.
using System;
using System.Collections.Generic;
using System.Linq;

public static class Game
{
    static readonly string[] Names = "NW NC NE CW CC CE SW SC SE".Split(' ');
    static readonly string[] Lines = "012 345 678 036 147 258 048 246".Split(' ');

    // The squares of the complete lines among `own`.
    static List<string> Winning(List<string> own, string prefix) => Lines
        .Select(line => line.Select(step => prefix + Names[step - '0']))
        .Where(line => line.All(own.Contains))
        .SelectMany(line => line)
        .ToList();

    public static int Play(string[] args)
    {
        var moves = args.SelectMany(text => text.Split(','))
            .Select(move => move.Split('.').Select(step => step.Trim()).ToArray())
            .ToList();
        if (args.Length != 1 || moves.Any(move => move.Length != 2 || !move.All(Names.Contains)))
        {
            Console.Error.WriteLine("Give one list of moves such as NW.CC.");
            return 1;
        }
        var marks = new[] { new List<string>(), new List<string>() };
        var boards = new[] { new List<string>(), new List<string>() };
        int turn = 0, winner = -1;
        foreach (var move in moves)
        {
            var mark = string.Join(".", move);
            if (marks.Any(own => own.Contains(mark)) || boards.Any(own => own.Contains(move[0]))) continue;
            marks[turn].Add(mark);
            if (Winning(marks[turn], move[0] + ".").Any()) boards[turn].Add(move[0]);
            if (Winning(boards[turn], "").Any()) { winner = turn; break; }
            turn = 1 - turn;
        }
        var large = boards[turn].Intersect(Winning(boards[turn], "")).ToList();
        var small = marks[turn].Intersect(large.SelectMany(board => Winning(marks[turn], board + ".")));
        Console.WriteLine(string.Join(", ", large));
        Console.WriteLine(string.Join(", ", small));
        Console.WriteLine(string.Join(", ", boards.Select((own, player) => (player == winner ? "1." : "0.") + own.Count)));
        return 0;
    }
}
