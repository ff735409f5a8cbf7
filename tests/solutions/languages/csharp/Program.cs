using System;

class Program {
    static void Main() {
        int[,] counts = new int[16, 2];
        int[] score = new int[2];
        var random = new Random();
        int situation = 0;
        for (string line; (line = Console.ReadLine()) != null;) {
            int lead = counts[situation, 1] - counts[situation, 0], move = line == "T" ? 1 : 0;
            int side = lead == 0 ? random.Next(2) : lead > 0 ? 1 : 0;
            counts[situation, move]++;
            score[side ^ move]++;
            situation = (situation * 4 + move * 2 + side) % 16;
            Console.WriteLine($"{"HT"[side]} {score[0]} {score[1]}");
        }
    }
}
