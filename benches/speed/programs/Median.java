import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.Arrays;
import java.util.StringTokenizer;

public class Median {
    public static void main(String[] arguments) throws IOException {
        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        int[] numbers = new int[Integer.parseInt(input.readLine())];
        StringTokenizer words = new StringTokenizer(input.readLine());
        for (int i = 0; i < numbers.length; i++) {
            numbers[i] = Integer.parseInt(words.nextToken());
        }
        Arrays.sort(numbers);
        System.out.println(numbers[numbers.length / 2]);
    }
}
