package judge_driver;

import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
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
import java.util.IdentityHashMap;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * Reads arguments, makes the calls, and prints their results. Lambdas and regular expressions are
 * avoided, since they are slow to start.
 */
public final class JudgeDriver {
    private static final String CLASS = "{class}";
    /** The method; or a constructor, and then its class's methods. */
    private static final Call[] CALLS = {/* calls */};
    private static final int FLUSHED_CALLS = Integer.parseInt("{flushed}");

    private static final byte[] buffer = new byte[1 << 16];
    private static int position;
    private static int filled;
    private static byte[] text = new byte[64];
    private static final StringBuilder output = new StringBuilder();
    /** The nodes that were read; a node's number is its index and 1. */
    private static final List<Object> nodes = new ArrayList<>();
    private static final Map<Object, Integer> origins = new IdentityHashMap<>();

    /* nodes */

    public static class NestedInteger {
        private Integer value;
        private final List<NestedInteger> items = new ArrayList<>();

        public NestedInteger() {}

        public NestedInteger(int value) {
            this.value = value;
        }

        public boolean isInteger() {
            return value != null;
        }

        public Integer getInteger() {
            return value;
        }

        public void setInteger(int value) {
            this.value = value;
        }

        public void add(NestedInteger item) {
            value = null;
            items.add(item);
        }

        public List<NestedInteger> getList() {
            return items;
        }
    }

    @SuppressWarnings("serial")
    public static class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
        public Pair(K key, V value) {
            super(key, value);
        }
    }

    /** How many arrays are around a value, and the fields of its nodes, if it has any. */
    private static final class Shape {
        final int nesting;
        final String[] fields;

        Shape(int nesting, String... fields) {
            this.nesting = nesting;
            this.fields = fields;
        }
    }

    /** An index of -1 stands for none. */
    private static final class Call {
        final String name;
        /** The simple names of the declared types, which tell overloads apart. */
        final String declared;
        final Shape[] shapes;
        /** Null if the result does not count. */
        final Shape result;
        /** The argument that is printed after the call. */
        final int changed;
        /** Where the method takes a length that the input lacks, and of which argument. */
        final int lengthAt;
        final int lengthOf;
        Executable target;

        Call(String name, String declared, Shape[] shapes, Shape result, int... indices) {
            this.name = name;
            this.declared = declared;
            this.shapes = shapes;
            this.result = result;
            changed = indices[0];
            lengthAt = indices[1];
            lengthOf = indices[2];
        }

        boolean isConstructor() {
            return name.equals("<init>");
        }

        Executable find() throws ClassNotFoundException {
            Class<?> owner = Class.forName(CLASS);
            Executable[] all =
                    isConstructor() ? owner.getDeclaredConstructors() : owner.getDeclaredMethods();
            Executable found = null;
            for (Executable candidate : all) {
                StringJoiner types = new StringJoiner(",");
                for (Class<?> type : candidate.getParameterTypes()) {
                    types.add(type.getSimpleName());
                }
                boolean isBest = found == null || types.toString().equals(declared);
                if (isBest && (isConstructor() || candidate.getName().equals(name))) {
                    found = candidate;
                }
            }
            if (found == null) {
                throw new UnsupportedOperationException("the class lacks this method");
            }
            found.setAccessible(true);
            return found;
        }

        /** Reads the arguments, and prints what counts of the call. */
        Object make(Object instance) throws IOException, ReflectiveOperationException {
            target = target == null ? find() : target;
            Type[] types = target.getGenericParameterTypes();
            List<Object> arguments = new ArrayList<>();
            for (int index = 0; arguments.size() < shapes.length; index++) {
                if (index != lengthAt) {
                    arguments.add(read(types[index], shapes[arguments.size()]));
                }
            }
            Object shown = changed < 0 ? null : arguments.get(changed);
            if (lengthAt >= 0) {
                arguments.add(lengthAt, lengthOf(arguments.get(lengthOf)));
            }
            Object returned;
            if (isConstructor()) {
                returned = ((Constructor<?>) target).newInstance(arguments.toArray());
            } else {
                if (instance == null && !Modifier.isStatic(target.getModifiers())) {
                    instance = create(target.getDeclaringClass());
                }
                returned = ((Method) target).invoke(instance, arguments.toArray());
            }
            if (result != null) {
                print(returned, result, result.nesting);
                output.append('\n');
            }
            if (changed >= 0) {
                print(shown, shapes[changed], shapes[changed].nesting);
                output.append('\n');
            }
            output.append(result == null && changed < 0 ? "null\n" : "");
            return returned;
        }
    }

    private JudgeDriver() {}

    public static void main(String[] unused) throws Throwable {
        PrintStream result = System.out;
        System.setOut(System.err);
        try {
            int count = CALLS[0].isConstructor() ? readInt() : 1;
            Object instance = CALLS[0].make(null);
            for (int left = count - 1; left > 0; left--) {
                if (count <= FLUSHED_CALLS) {
                    flush(result);
                }
                CALLS[1 + readInt()].make(instance);
            }
        } catch (InvocationTargetException wrapper) {
            throw withOwnFrames(wrapper.getCause());
        }
        flush(result);
    }

    private static void flush(PrintStream result) throws IOException {
        result.write(output.toString().getBytes(StandardCharsets.UTF_8));
        result.flush();
        output.setLength(0);
    }

    private static int lengthOf(Object items) {
        return items instanceof List ? ((List<?>) items).size() : Array.getLength(items);
    }

    /** Ends the trace where the solution's own frames do. */
    private static Throwable withOwnFrames(Throwable thrown) {
        List<StackTraceElement> frames = new ArrayList<>();
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (frame.getClassName().startsWith("jdk.internal.reflect.")) {
                break;
            }
            frames.add(frame);
        }
        thrown.setStackTrace(frames.toArray(new StackTraceElement[0]));
        return thrown;
    }

    private static Object create(Class<?> type) throws ReflectiveOperationException {
        return create(shortestConstructor(type));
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

    /** Passes zeroes, and an instance for the class around an inner one. */
    private static Object create(Constructor<?> constructor) throws ReflectiveOperationException {
        Class<?>[] types = constructor.getParameterTypes();
        Object[] arguments = new Object[types.length];
        for (int index = 0; index < types.length; index++) {
            if (types[index].isPrimitive()) {
                arguments[index] = Array.get(Array.newInstance(types[index], 1), 0);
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

    private static Object read(Type generic, Shape shape)
            throws IOException, ReflectiveOperationException {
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
            String text = readText(' ');
            if (text.length() != 1) {
                throw new IllegalArgumentException("an argument is a string, and not a char");
            }
            return text.charAt(0);
        } else if (type == String.class) {
            return readText('\n');
        } else if (type.isArray()) {
            boolean isPlain = generic == type;
            return readArray(isPlain
                    ? type.getComponentType()
                    : ((GenericArrayType) generic).getGenericComponentType(), shape);
        } else if (type == NestedInteger.class) {
            return readNested();
        } else if (generic instanceof ParameterizedType) {
            boolean isArrayList = type.isAssignableFrom(ArrayList.class);
            Collection<Object> items = isArrayList ? new ArrayList<>() : new LinkedList<>();
            Type item = ((ParameterizedType) generic).getActualTypeArguments()[0];
            for (int left = readInt(); left > 0; left--) {
                items.add(read(item, shape));
            }
            return items;
        }
        return readNodes(type, shape);
    }

    private static Object readArray(Type item, Shape shape)
            throws IOException, ReflectiveOperationException {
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
            Array.set(items, index, read(item, shape));
        }
        return items;
    }

    private static NestedInteger readNested() throws IOException {
        int left = readInt();
        NestedInteger nested = left < 0 ? new NestedInteger(readInt()) : new NestedInteger();
        for (; left > 0; left--) {
            nested.add(readNested());
        }
        return nested;
    }

    private static Field[] fieldsOf(Class<?> node, Shape shape) {
        Field[] fields = new Field[shape.fields.length];
        for (Class<?> type = node; type != null; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                // Some sites call a node's value `data`.
                boolean lacksValue = fields.length > 0 && fields[0] == null;
                boolean isValue = lacksValue && field.getName().equals("data");
                int index = isValue ? 0 : Arrays.asList(shape.fields).indexOf(field.getName());
                if (index >= 0) {
                    field.setAccessible(true);
                    fields[index] = field;
                }
            }
        }
        if (fields.length == 0 || Arrays.asList(fields).contains(null)) {
            throw new IllegalArgumentException(node.getName() + " is no type of the signature");
        }
        return fields;
    }

    private static Object readLink() throws IOException {
        int number = readInt();
        return number == 0 ? null : nodes.get(number - 1);
    }

    private static Object readNodes(Class<?> type, Shape shape)
            throws IOException, ReflectiveOperationException {
        Field[] fields = fieldsOf(type, shape);
        Constructor<?> constructor = shortestConstructor(type);
        int first = nodes.size();
        for (int left = readInt(); left > 0; left--) {
            nodes.add(create(constructor));
        }
        for (Object node : nodes.subList(first, nodes.size())) {
            for (Field field : fields) {
                Class<?> kind = field.getType();
                if (kind == boolean.class) {
                    field.set(node, readInt() != 0);
                } else if (kind.isPrimitive() || kind == Integer.class) {
                    field.set(node, readInt());
                } else if (Collection.class.isAssignableFrom(kind)) {
                    List<Object> links = new ArrayList<>();
                    for (int left = readInt(); left > 0; left--) {
                        links.add(readLink());
                    }
                    field.set(node, links);
                } else {
                    field.set(node, readLink());
                }
            }
        }
        return readLink();
    }

    private static void print(Object value, Shape shape, int nesting)
            throws IllegalAccessException {
        if (nesting == 0 && shape.fields.length > 0) {
            output.append('[');
            if (value != null) {
                printNodes(value, fieldsOf(value.getClass(), shape));
            }
            closeList();
        } else if (value instanceof NestedInteger) {
            NestedInteger nested = (NestedInteger) value;
            print(nested.isInteger() ? nested.getInteger() : nested.getList(), shape, nesting);
        } else if (value == null) {
            output.append("<null>");
        } else if (value instanceof Iterable || value.getClass().isArray()) {
            output.append('[');
            for (Object item : itemsOf(value)) {
                print(item, shape, nesting - 1);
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
        while (origins.size() < nodes.size()) {
            origins.put(nodes.get(origins.size()), origins.size() + 1);
        }
        List<Object> found = new ArrayList<>();
        Map<Object, Integer> numbers = new IdentityHashMap<>();
        numbers.put(null, 0);
        numberOf(first, found, numbers);
        for (int index = 0; index < found.size(); index++) {
            Object node = found.get(index);
            output.append('[').append(origins.getOrDefault(node, 0));
            for (Field field : fields) {
                Object value = field.get(node);
                if (Collection.class.isAssignableFrom(field.getType())) {
                    for (Object link : value == null ? List.of() : (Collection<?>) value) {
                        output.append(',').append(numberOf(link, found, numbers));
                    }
                } else {
                    boolean isPlain = value instanceof Number || value instanceof Boolean;
                    output.append(',').append(isPlain ? value : numberOf(value, found, numbers));
                }
            }
            output.append("],");
        }
    }

    private static Integer numberOf(Object node, List<Object> found, Map<Object, Integer> numbers) {
        if (numbers.putIfAbsent(node, found.size() + 1) == null) {
            found.add(node);
        }
        return numbers.get(node);
    }
}
