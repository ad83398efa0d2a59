package judge_resident;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.Properties;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/**
 * Runs a program again and again in one JVM, each time with new classes, streams and threads.
 *
 * <p>The arguments are the program's class folder and main class. `resident.rs` has the protocol.
 * If a run leaves anything that could affect the next, the JVM exits with that run's exit code.
 */
public final class Resident {
    private static final int CONTROL_DESCRIPTOR = 3;
    private static final int READY = -1;
    private static final int NOT_EXITED = -1;
    private static final int MAX_THREADS = 200;
    private static final int MAX_OPEN_FILES = 200;

    public static FileDescriptor in;
    public static FileDescriptor out;
    public static FileDescriptor err;

    private static final Thread supervisor = Thread.currentThread();
    private static final AtomicInteger exitCode = new AtomicInteger();
    /** The run leaves something that only the end of the JVM undoes. */
    static volatile boolean mustExit;
    private static FileOutputStream output;
    private static FileOutputStream errors;

    private Resident() {}

    /** Ends the run. The thread never resumes, so that no `finally` block runs. */
    public static void exit(int code) {
        if (mustExit) {
            System.exit(code);
        }
        if (exitCode.compareAndSet(NOT_EXITED, code & 0xFF)) {
            supervisor.interrupt();
        }
        while (true) {
            LockSupport.park();
            Thread.interrupted();
        }
    }

    public static void main(String[] command) throws Exception {
        File folder = new File(command[0]);
        findMain(new RunLoader(folder).loadClass(command[1]));
        FileDescriptor control = new FileDescriptor();
        Field number = FileDescriptor.class.getDeclaredField("fd");
        number.setAccessible(true);
        number.setInt(control, CONTROL_DESCRIPTOR);
        var requests = new DataInputStream(new BufferedInputStream(new FileInputStream(control)));
        OutputStream replies = new FileOutputStream(control);

        Properties properties = (Properties) System.getProperties().clone();
        Locale locale = Locale.getDefault();
        ThreadGroup system = supervisor.getThreadGroup().getParent();
        ThreadGroup group = new RunThreads(system);
        int threads = system.activeCount();
        reply(replies, READY);
        for (int runs = 1; ; runs++) {
            String[] arguments = new String[requests.readInt()];
            for (int index = 0; index < arguments.length; index++) {
                byte[] bytes = requests.readNBytes(requests.readInt());
                arguments[index] = new String(bytes, StandardCharsets.UTF_8);
            }
            if (RunLoader.namesProperties) {
                System.setProperties((Properties) properties.clone());
            }
            Locale.setDefault(locale);
            Thread.setDefaultUncaughtExceptionHandler(null);
            int code = run(new MainThread(group, new RunLoader(folder), command[1], arguments));

            if (group.activeCount() > 0) {
                threads += group.activeCount();
                group = new RunThreads(system);
            }
            boolean hasStrayThreads = system.activeCount() > threads || threads > MAX_THREADS;
            if (hasStrayThreads || runs % 32 == 0 && openFiles() > MAX_OPEN_FILES) {
                System.exit(code);
            }
            reply(replies, code);
        }
    }

    private static void reply(OutputStream replies, int code) throws IOException {
        int heapKib = (int) (Runtime.getRuntime().totalMemory() / 1024);
        replies.write(ByteBuffer.allocate(8).putInt(code).putInt(heapKib).array());
    }

    private static int openFiles() {
        return new File("/proc/self/fd").list().length;
    }

    /** Returns the exit code, once every thread of the run has ended or waits for ever. */
    private static int run(MainThread main) throws IOException {
        // The program gets copies of the descriptors, so that it may close them.
        output = openUnlessOpen(output, "/dev/stdout");
        errors = openUnlessOpen(errors, "/dev/stderr");
        try (var input = new FileInputStream("/dev/stdin")) {
            in = input.getFD();
            out = output.getFD();
            err = errors.getFD();
            System.setIn(new BufferedInputStream(input));
            System.setOut(printStream(output));
            System.setErr(printStream(errors));
            exitCode.set(NOT_EXITED);
            ThreadGroup group = main.getThreadGroup();
            main.start();
            joinUserThreads(group);
            boolean hasReturned = exitCode.compareAndSet(NOT_EXITED, main.hasThrown ? 1 : 0);
            if (mustExit || !(hasReturned ? group.activeCount() == 0 : comeToRest(group))) {
                System.exit(exitCode.get());
            }
            Thread.interrupted();
            return exitCode.get();
        }
    }

    private static FileOutputStream openUnlessOpen(FileOutputStream stream, String path)
            throws IOException {
        return stream != null && stream.getFD().valid() ? stream : new FileOutputStream(path, true);
    }

    /** Buffered like the JVM's own, which loses a last `write(int)` that is not flushed. */
    private static PrintStream printStream(OutputStream stream) {
        return new PrintStream(new BufferedOutputStream(stream, 128), true, StandardCharsets.UTF_8);
    }

    /** Waits as a JVM does: until only daemons are left, or `exit` is called. */
    private static void joinUserThreads(ThreadGroup group) {
        boolean hasJoined = true;
        while (hasJoined && exitCode.get() == NOT_EXITED) {
            hasJoined = false;
            for (Thread thread : threadsOf(group)) {
                try {
                    if (thread != null && !thread.isDaemon()) {
                        hasJoined = true;
                        thread.join();
                    }
                } catch (InterruptedException exited) {
                    break;
                }
            }
        }
    }

    /** Whether the threads that outlived `exit` soon all wait, with no one left to wake them. */
    private static boolean comeToRest(ThreadGroup group) {
        for (int tries = 0; tries < 50; tries++) {
            boolean areWaiting = true;
            for (Thread thread : threadsOf(group)) {
                areWaiting &= thread == null || thread.getState() == Thread.State.WAITING;
            }
            if (areWaiting) {
                return true;
            }
            Thread.interrupted();
            LockSupport.parkNanos(100_000);
        }
        return false;
    }

    /** The array ends with nulls. */
    private static Thread[] threadsOf(ThreadGroup group) {
        Thread[] threads = new Thread[group.activeCount() + 8];
        group.enumerate(threads);
        return threads;
    }

    /** The method that `java` would start. A program with none is left to a real start. */
    private static Method findMain(Class<?> type) throws NoSuchMethodException {
        Method best = null;
        for (Method method : type.getDeclaredMethods()) {
            int modifiers = method.getModifiers();
            Class<?>[] parameters = method.getParameterTypes();
            boolean takesArguments = parameters.length == 1 && parameters[0] == String[].class;
            boolean canStart = Runtime.version().feature() >= 25
                    ? !Modifier.isPrivate(modifiers) && (takesArguments || parameters.length == 0)
                    : Modifier.isPublic(modifiers) && Modifier.isStatic(modifiers) && takesArguments;
            boolean isMain = method.getName().equals("main") && method.getReturnType() == void.class;
            if (isMain && canStart && (best == null || takesArguments)) {
                best = method;
            }
        }
        if (best == null) {
            throw new NoSuchMethodException("main");
        }
        best.setAccessible(true);
        return best;
    }

    private static final class RunThreads extends ThreadGroup {
        RunThreads(ThreadGroup system) {
            super(system, "main");
        }

        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            // Running out of stack or memory can break one of the JDK's own classes for good.
            mustExit |= error instanceof VirtualMachineError;
            super.uncaughtException(thread, error);
        }
    }

    private static final class MainThread extends Thread {
        private final String className;
        private final String[] arguments;
        volatile boolean hasThrown;

        MainThread(ThreadGroup group, ClassLoader loader, String className, String[] arguments) {
            super(group, "main");
            this.className = className;
            this.arguments = arguments;
            setContextClassLoader(loader);
        }

        @Override
        public void run() {
            try {
                Class<?> type = Class.forName(className, true, getContextClassLoader());
                Method main = findMain(type);
                Object instance = null;
                if (!Modifier.isStatic(main.getModifiers())) {
                    Constructor<?> constructor = type.getDeclaredConstructor();
                    constructor.setAccessible(true);
                    instance = constructor.newInstance();
                }
                main.invoke(instance, main.getParameterCount() == 0 ? null : new Object[] {arguments});
            } catch (Throwable thrown) {
                hasThrown = true;
                boolean isWrapped = thrown instanceof InvocationTargetException;
                Throwable error = isWrapped ? thrown.getCause() : thrown;
                getUncaughtExceptionHandler().uncaughtException(this, error);
            }
        }
    }
}
