import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        String[] line = in.readLine().split(" ");
        int n = Integer.parseInt(line[0]);
        int m = Integer.parseInt(line[1]);
        int x = Integer.parseInt(line[2]);
        int y = Integer.parseInt(line[3]);
        int[][] dp = new int[n + 2][m + 2];
        dp[1][0] = 1;
        for (int i = 0; i <= n; i++) {
            for (int j = 0; j <= m; j++) {
                boolean danger = (i == x && j == y) || Math.abs((i - x) * (j - y)) == 2;
                dp[i + 1][j + 1] = danger ? 0 : dp[i][j + 1] + dp[i + 1][j];
            }
        }
        System.out.println(dp[n + 1][m + 1]);
    }
}
