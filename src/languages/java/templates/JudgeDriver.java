package judge_driver;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.nio.charset.StandardCharsets;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.LinkedList;
import java.util.List;
import java.util.StringJoiner;

/** Reads arguments in the plain form, calls a method, and prints its result in the notation. */
public final class JudgeDriver {
    private static final String CLASS = "{class}";
    private static final String METHOD = "{method}";
    private static final String PARAMETERS = "{parameters}";
    private static final String ANSWER = "{answer}";
    /** The argument that is the answer, or -1. */
    private static final int CHANGED = Integer.parseInt("{changed}");
    /** Where the method takes a length that the input lacks, and of which argument; or -1. */
    private static final int LENGTH_AT = Integer.parseInt("{length at}");
    private static final int LENGTH_OF = Integer.parseInt("{length of}");

    private static final byte[] buffer = new byte[1 << 16];
    private static int position;
    private static int filled;
    private static byte[] text = new byte[64];
    private static final StringBuilder output = new StringBuilder();

    public static class ListNode {
        public int val;
        public ListNode next;

        public ListNode() {}

        public ListNode(int val) {
            this.val = val;
        }

        public ListNode(int val, ListNode next) {
            this.val = val;
            this.next = next;
        }
    }

    public static class TreeNode {
        public int val;
        public TreeNode left;
        public TreeNode right;

        public TreeNode() {}

        public TreeNode(int val) {
            this.val = val;
        }

        public TreeNode(int val, TreeNode left, TreeNode right) {
            this.val = val;
            this.left = left;
            this.right = right;
        }
    }

    @SuppressWarnings("serial")
    public static class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
        public Pair(K key, V value) {
            super(key, value);
        }
    }

    private JudgeDriver() {}

    public static void main(String[] unused) throws Throwable {
        PrintStream result = System.out;
        System.setOut(System.err);
        Method method = findMethod();
        Type[] types = method.getGenericParameterTypes();
        List<Object> arguments = new ArrayList<>();
        for (int index = 0; index < types.length; index++) {
            if (index != LENGTH_AT) {
                arguments.add(read(types[index]));
            }
        }
        Object changed = CHANGED < 0 ? null : arguments.get(CHANGED);
        if (LENGTH_AT >= 0) {
            arguments.add(LENGTH_AT, lengthOf(arguments.get(LENGTH_OF)));
        }
        Object returned = call(method, arguments.toArray());
        print(CHANGED < 0 ? returned : changed, ANSWER);
        result.write(output.append('\n').toString().getBytes(StandardCharsets.UTF_8));
        result.flush();
    }

    private static int lengthOf(Object items) {
        return items instanceof List ? ((List<?>) items).size() : Array.getLength(items);
    }

    private static Method findMethod() throws ClassNotFoundException {
        Method found = null;
        for (Method method : Class.forName(CLASS).getDeclaredMethods()) {
            StringJoiner types = new StringJoiner(",");
            for (Class<?> type : method.getParameterTypes()) {
                types.add(type.getSimpleName());
            }
            boolean isBest = found == null || types.toString().equals(PARAMETERS);
            if (method.getName().equals(METHOD) && isBest) {
                found = method;
            }
        }
        found.setAccessible(true);
        return found;
    }

    private static Object call(Method method, Object[] arguments) throws Throwable {
        try {
            boolean isStatic = Modifier.isStatic(method.getModifiers());
            return method.invoke(isStatic ? null : create(method.getDeclaringClass()), arguments);
        } catch (InvocationTargetException wrapper) {
            // The trace ends where the solution's own frames do.
            List<StackTraceElement> frames = new ArrayList<>();
            for (StackTraceElement frame : wrapper.getCause().getStackTrace()) {
                if (frame.getClassName().startsWith("jdk.internal.reflect.")) {
                    break;
                }
                frames.add(frame);
            }
            wrapper.getCause().setStackTrace(frames.toArray(new StackTraceElement[0]));
            throw wrapper.getCause();
        }
    }

    private static Object create(Class<?> type) throws ReflectiveOperationException {
        return create(shortestConstructor(type), 0);
    }

    private static Constructor<?> shortestConstructor(Class<?> type) {
        Constructor<?> best = null;
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (best == null || constructor.getParameterCount() < best.getParameterCount()) {
                best = constructor;
            }
        }
        best.setAccessible(true);
        return best;
    }

    /** Passes `value` for an int, and an instance for the class around an inner one. */
    private static Object create(Constructor<?> constructor, int value)
            throws ReflectiveOperationException {
        Class<?>[] types = constructor.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            if (types[index].isPrimitive()) {
                arguments[index] = value;
            } else if (types[index] == constructor.getDeclaringClass().getEnclosingClass()) {
                arguments[index] = create(types[index]);
            }
        }
        return constructor.newInstance(arguments);
    }

    private static int nextByte() throws IOException {
        if (position == filled) {
            position = 0;
            filled = Math.max(0, System.in.read(buffer));
        }
        return filled == 0 ? -1 : buffer[position++] & 0xFF;
    }

    /** A quoted string, or else everything up to `stop` or the end of the line. */
    private static String readText(char stop) throws IOException {
        int next = nextByte();
        while (next == ' ' || next == '\n') {
            next = nextByte();
        }
        boolean isQuoted = next == '"';
        boolean isEscaped = false;
        int length = 0;
        next = isQuoted ? nextByte() : next;
        while (next >= 0 && next != '\n' && (isEscaped || next != (isQuoted ? '"' : stop))) {
            text = length < text.length ? text : Arrays.copyOf(text, 2 * length);
            text[length++] = (byte) next;
            isEscaped = isQuoted && !isEscaped && next == '\\';
            next = nextByte();
        }
        String raw = new String(text, 0, length, StandardCharsets.UTF_8);
        return isQuoted ? unescape(raw) : raw;
    }

    private static String unescape(String raw) {
        StringBuilder plain = new StringBuilder();
        for (int index = 0; index < raw.length(); index++) {
            char letter = raw.charAt(index);
            if (letter != '\\') {
                plain.append(letter);
            } else if ((letter = raw.charAt(++index)) != 'u') {
                plain.append(letter == 'n' ? '\n' : letter);
            } else {
                plain.append((char) Integer.parseInt(raw.substring(index + 1, index + 5), 16));
                index += 4;
            }
        }
        return plain.toString();
    }

    private static int readInt() throws IOException {
        return Integer.parseInt(readText(' '));
    }

    private static Class<?> classOf(Type type) {
        if (type instanceof GenericArrayType) {
            Type item = ((GenericArrayType) type).getGenericComponentType();
            return Array.newInstance(classOf(item), 0).getClass();
        }
        boolean isGeneric = type instanceof ParameterizedType;
        return (Class<?>) (isGeneric ? ((ParameterizedType) type).getRawType() : type);
    }

    private static Object read(Type generic) throws IOException, ReflectiveOperationException {
        Class<?> type = classOf(generic);
        if (type == int.class || type == Integer.class) {
            return readInt();
        } else if (type == long.class || type == Long.class) {
            return Long.valueOf(readText(' '));
        } else if (type == double.class || type == Double.class) {
            return Double.valueOf(readText(' '));
        } else if (type == float.class || type == Float.class) {
            return Float.valueOf(readText(' '));
        } else if (type == boolean.class || type == Boolean.class) {
            return Boolean.valueOf(readText(' '));
        } else if (type == char.class || type == Character.class) {
            return readText(' ').charAt(0);
        } else if (type == String.class) {
            return readText('\n');
        } else if (type.isArray()) {
            boolean isPlain = generic == type;
            return readArray(isPlain
                    ? type.getComponentType()
                    : ((GenericArrayType) generic).getGenericComponentType());
        } else if (generic instanceof ParameterizedType) {
            boolean isArrayList = type.isAssignableFrom(ArrayList.class);
            Collection<Object> items = isArrayList ? new ArrayList<>() : new LinkedList<>();
            Type item = ((ParameterizedType) generic).getActualTypeArguments()[0];
            for (int left = readInt(); left > 0; left--) {
                items.add(read(item));
            }
            return items;
        }
        return readNodes(type);
    }

    private static Object readArray(Type item) throws IOException, ReflectiveOperationException {
        if (item == int.class) {
            // The usual large argument, which is worth sparing the reflection.
            int[] numbers = new int[readInt()];
            for (int index = 0; index < numbers.length; index++) {
                numbers[index] = readInt();
            }
            return numbers;
        }
        int length = readInt();
        Object items = Array.newInstance(classOf(item), length);
        for (int index = 0; index < length; index++) {
            Array.set(items, index, read(item));
        }
        return items;
    }

    /** A node's value, and then its links: `next`, or `left` and `right`. */
    private static Field[] fieldsOf(Class<?> node) {
        List<Field> fields = new ArrayList<>();
        for (String name : new String[] {"val", "data", "left", "right", "next"}) {
            for (Field field : node.getDeclaredFields()) {
                if (field.getName().equals(name) && fields.size() < 3) {
                    field.setAccessible(true);
                    fields.add(field);
                }
            }
        }
        if (fields.size() < 2) {
            throw new IllegalArgumentException(node.getName() + " is no type of the signature");
        }
        return fields.toArray(new Field[0]);
    }

    private static Object readNodes(Class<?> type)
            throws IOException, ReflectiveOperationException {
        Field[] fields = fieldsOf(type);
        Constructor<?> constructor = shortestConstructor(type);
        List<Object> nodes = new ArrayList<>();
        int links = fields.length - 1;
        for (int slot = -1, end = readInt() - 1; slot < end; slot++) {
            String token = readText(' ');
            if (!token.equals("null")) {
                int value = Integer.parseInt(token);
                Object node = create(constructor, value);
                fields[0].set(node, value);
                if (slot >= 0) {
                    fields[1 + slot % links].set(nodes.get(slot / links), node);
                }
                nodes.add(node);
            }
        }
        return nodes.isEmpty() ? null : nodes.get(0);
    }

    private static void print(Object value, String kind) throws IllegalAccessException {
        if (kind.endsWith("Node")) {
            output.append('[');
            if (value != null) {
                printNodes(value, fieldsOf(value.getClass()));
            }
            closeList();
        } else if (value == null) {
            output.append("<null>");
        } else if (value instanceof Iterable || value.getClass().isArray()) {
            String itemKind = kind.endsWith("[]") ? kind.substring(0, kind.length() - 2) : kind;
            output.append('[');
            for (Object item : itemsOf(value)) {
                print(item, itemKind);
                output.append(',');
            }
            closeList();
        } else if (value instanceof CharSequence || value instanceof Character) {
            printText(value.toString());
        } else {
            output.append(value);
        }
    }

    private static Iterable<?> itemsOf(Object value) {
        if (value instanceof Iterable) {
            return (Iterable<?>) value;
        }
        return new java.util.AbstractList<Object>() {
            @Override
            public Object get(int index) {
                return value instanceof int[] ? ((int[]) value)[index] : Array.get(value, index);
            }

            @Override
            public int size() {
                return Array.getLength(value);
            }
        };
    }

    private static void closeList() {
        if (output.charAt(output.length() - 1) == ',') {
            output.setLength(output.length() - 1);
        }
        output.append(']');
    }

    private static void printText(String value) {
        output.append('"');
        for (char letter : value.toCharArray()) {
            if (letter < ' ') {
                output.append(String.format("\\u%04x", (int) letter));
            } else {
                output.append(letter == '"' || letter == '\\' ? "\\" : "").append(letter);
            }
        }
        output.append('"');
    }

    private static void printNodes(Object first, Field[] fields) throws IllegalAccessException {
        List<Object> slots = new ArrayList<>();
        slots.add(first);
        int end = output.length();
        for (int index = 0; index < slots.size(); index++) {
            Object node = slots.get(index);
            if (node == null) {
                output.append("null,");
            } else if (fields.length == 2 && index > 0 && node == slots.get(index / 2)) {
                output.append("cycle");
                return;
            } else {
                end = output.append(fields[0].get(node)).append(',').length();
                for (int link = 1; link < fields.length; link++) {
                    slots.add(fields[link].get(node));
                }
            }
        }
        output.setLength(end);
    }
}
