package game;

import java.util.Scanner;

public class Game {
    public static void main(String[] arguments) {
        int[][] counts = new int[16][2];
        int[] score = new int[2];
        Scanner input = new Scanner(System.in);
        for (int situation = 0; input.hasNext();) {
            int[] seen = counts[situation];
            int side = (seen[0] == seen[1] ? Math.random() < 0.5 : seen[1] > seen[0]) ? 1 : 0;
            int move = input.next().equals("T") ? 1 : 0;
            seen[move]++;
            score[side ^ move]++;
            situation = (situation * 4 + move * 2 + side) % 16;
            System.out.println("HT".charAt(side) + " " + score[0] + " " + score[1]);
        }
    }
}
