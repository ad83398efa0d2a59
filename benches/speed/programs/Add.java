import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

public class Add {
    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        StringTokenizer words = new StringTokenizer(input.readLine());
        long sum = 0;
        while (words.hasMoreTokens()) {
            sum += Integer.parseInt(words.nextToken());
        }
        System.out.println(sum);
    }
}
