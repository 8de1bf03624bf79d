import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Main {
    static boolean[][] used = new boolean[1005][1005];
    static StringBuilder out = new StringBuilder();
    static int count = 0;

    static void put(int row, int col) {
        if (!used[row][col]) {
            used[row][col] = true;
            count++;
            out.append(row).append(' ').append(col).append('\n');
        }
    }

    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] line = in.readLine().split(" ");
        int n = Integer.parseInt(line[0]);
        int k = Integer.parseInt(line[1]);
        for (int i = 1; i <= n; i++) {
            put(i, i);
            put(i, i % n + 1);
        }
        for (int i = 0; count < k; i++) {
            put(i / n + 1, i % n + 1);
        }
        System.out.print(out);
    }
}
