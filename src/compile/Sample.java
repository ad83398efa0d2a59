import java.io.BufferedReader;
import java.io.BufferedWriter;
import java.io.DataInputStream;
import java.io.InputStreamReader;
import java.io.OutputStreamWriter;
import java.io.PrintWriter;
import java.io.StreamTokenizer;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.Scanner;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Uses the parts of the language and of the library that most solutions use. */
public class Sample {
    public static List<List<Integer>> rows(List<List<Integer>> rows) {
        return rows;
    }

    public static void main(String[] arguments) throws Exception {
        // With a class path, as a solution has, and as `javac` is started.
        Class.forName("com.sun.tools.javac.Main");
        Class.forName("jdk.internal.loader.URLClassPath$FileLoader");

        BufferedReader input = new BufferedReader(new InputStreamReader(System.in));
        PrintWriter output = new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out)));
        output.println(input.readLine() + new DataInputStream(System.in).read());
        output.println(new StringTokenizer("1 2").nextToken() + "1 2".split("\\s+").length);
        output.println(new StreamTokenizer(new StringReader("1")).nextToken());
        Scanner scanner = new Scanner("1 2 2.5 word");
        output.printf("%d %d %.3f %s%n", scanner.nextInt(), scanner.nextLong(),
                scanner.nextDouble(), scanner.next());

        int[] numbers = new Random(1).ints(100, 0, 100).toArray();
        Arrays.sort(numbers);
        List<Integer> boxed = Arrays.stream(numbers).boxed().collect(Collectors.toList());
        boxed.sort(Comparator.comparingInt((Integer number) -> number % 7).reversed());
        Map<Integer, Long> counts = new TreeMap<>();
        for (Collection<Integer> items : List.of(new ArrayList<>(boxed), new LinkedList<>(boxed),
                new ArrayDeque<>(boxed), new PriorityQueue<>(boxed), new TreeSet<>(boxed),
                new LinkedHashSet<>(boxed))) {
            items.forEach(item -> counts.merge(item, 1L, Long::sum));
        }
        output.println(counts + boxed.stream().map(String::valueOf).collect(Collectors.joining(" ")));
        output.println(IntStream.range(0, 9).filter(it -> it > 2).mapToLong(it -> it).max().getAsLong());
        output.println(new BigDecimal(BigInteger.TEN.pow(30)).toString() + new BitSet(1));
        output.println(Arrays.toString(Sample.class.getMethod("rows", List.class).getGenericParameterTypes()));
        output.close();
    }
}
