import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;

/** Reads `BEHAVIOUR N`, and should print N. Whatever it does ends by itself within a minute. */
public class Subject {
    static int runs;
    static volatile long sink;

    public static void main(String[] unused) throws Exception {
        var input = new BufferedReader(new InputStreamReader(new FileInputStream(FileDescriptor.in)));
        String[] words = input.readLine().split(" ");
        input.close();
        int round = Integer.parseInt(words[1]);
        if (words[0].startsWith("resident-")) {
            // Thread numbers only grow, so this fails unless one JVM has served every round.
            boolean isResident = Thread.currentThread().getId() > round + 5;
            behave(words[0].substring("resident-".length()), isResident ? round : -1);
        } else {
            behave(round == 4 ? words[0] : "statics", round);
        }
    }

    /** In a class of its own, since merely loading it ends a resident JVM. */
    static class Hook {
        static void add(Runnable work) {
            Runtime.getRuntime().addShutdownHook(new Thread(work));
        }
    }

    static int depth(int left) {
        return left == 0 ? 0 : 1 + depth(left - 1);
    }

    static void sleep(long milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException error) {
            throw new IllegalStateException(error);
        }
    }

    static void onBigStack(Runnable work) {
        new Thread(null, work, "big", 1 << 26).start();
    }

    static void behave(String behaviour, int answer) throws Exception {
        switch (behaviour) {
            case "statics" -> System.out.println(answer + runs++);
            case "settings" -> {
                boolean isFresh = System.getProperty("seen") == null && Locale.getDefault() != Locale.GERMANY;
                System.setProperty("seen", "yes");
                Locale.setDefault(Locale.GERMANY);
                System.out.println(isFresh ? answer : -1);
                System.out.close();
            }
            case "descriptors" -> {
                try (var output = new PrintWriter(new FileOutputStream(FileDescriptor.out))) {
                    output.println(answer);
                }
            }
            case "big-stack" -> onBigStack(() -> System.out.println(depth(100_000) - 100_000 + answer));
            case "recursion" -> System.out.println(depth(200_000) - 200_000 + answer);
            case "exit" -> {
                try {
                    System.out.println(answer);
                    System.exit(0);
                } finally {
                    System.out.println("never");
                }
            }
            case "exit-in-thread" -> {
                Thread thread = new Thread(() -> {
                    System.out.println(answer);
                    System.exit(0);
                });
                thread.start();
                thread.join();
                System.out.println("never");
            }
            case "files" -> {
                Files.createFile(Path.of("mine"));
                System.out.println(answer);
            }
            case "hook" -> Hook.add(() -> System.out.println(answer));
            case "daemon" -> {
                Thread daemon = new Thread(() -> {
                    for (int left = 30; left > 0; left--) {
                        sleep(2000);
                        System.out.println("late");
                    }
                });
                daemon.setDaemon(true);
                daemon.start();
                System.out.println(answer);
            }
            case "halt" -> {
                System.out.println(answer);
                Runtime.getRuntime().halt(0);
            }
            case "exit-3" -> {
                System.out.println(answer);
                System.exit(3);
            }
            case "unflushed" -> new PrintWriter(System.out).println(answer);
            case "throw" -> {
                System.out.println(answer);
                throw new IllegalStateException();
            }
            case "throw-in-thread" -> onBigStack(() -> System.out.println(1 / runs));
            case "spin" -> {
                for (long end = System.nanoTime() + 60_000_000_000L; System.nanoTime() < end; ) {
                    sink++;
                }
                System.out.println(answer);
            }
            case "lingering-thread" -> {
                System.out.println(answer);
                onBigStack(() -> sleep(60_000));
            }
            case "memory" -> System.out.println(new long[40_000_000].length > 0 ? answer : -1);
            case "output" -> {
                for (int left = 3000; left > 0; left--) {
                    System.out.println(" ".repeat(1000));
                }
                System.out.println(answer);
            }
            case "escape" -> {
                Files.createFile(Path.of("../escaped"));
                System.out.println(answer);
            }
            default -> throw new IllegalArgumentException(behaviour);
        }
    }
}
