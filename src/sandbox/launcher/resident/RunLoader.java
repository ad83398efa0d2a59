package judge_resident;

import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** One run's copy of the program's classes, and so of their static fields. */
final class RunLoader extends ClassLoader {
    /** The program's classes get {@link Resident}'s members of the same names instead. */
    private static final Set<String> REDIRECTED = Set.of(
            "java/lang/System.exit", "java/io/FileDescriptor.in",
            "java/io/FileDescriptor.out", "java/io/FileDescriptor.err");
    private static final Set<String> CHANGING_PROPERTIES = Set.of(
            "java/lang/System.setProperty", "java/lang/System.clearProperty",
            "java/lang/System.setProperties", "java/lang/System.getProperties");
    /** Methods whose effects last until the JVM exits. */
    private static final Set<String> LASTING = Set.of(
            "java/lang/Runtime.addShutdownHook", "java/lang/Runtime.exec",
            "java/lang/ProcessBuilder.start", "java/lang/System.setSecurityManager",
            "java/lang/System.load", "java/lang/System.loadLibrary",
            "java/io/File.deleteOnExit", "java/util/TimeZone.setDefault");

    private static final Map<String, byte[]> classFiles = new ConcurrentHashMap<>();

    /** Whether a class that was loaded could change the system's properties. */
    static volatile boolean namesProperties;

    private final File folder;

    RunLoader(File folder) {
        this.folder = folder;
    }

    /** Looks in the folder first, since the parent would throw for each of the program's classes. */
    @Override
    protected synchronized Class<?> loadClass(String name, boolean resolve)
            throws ClassNotFoundException {
        Class<?> loaded = findLoadedClass(name);
        if (loaded != null) {
            return loaded;
        } else if (name.startsWith("java.")) {
            return Class.forName(name, false, ClassLoader.getPlatformClassLoader());
        }
        byte[] bytes = classFiles.get(name);
        if (bytes == null) {
            bytes = readClassFile(name);
            classFiles.put(name, bytes);
        }
        return bytes.length == 0
                ? getParent().loadClass(name)
                : defineClass(name, bytes, 0, bytes.length);
    }

    /** Empty if the class is not the program's. */
    private byte[] readClassFile(String name) {
        File file = new File(folder, name.replace('.', '/').concat(".class"));
        try {
            return file.isFile() ? redirect(Files.readAllBytes(file.toPath())) : new byte[0];
        } catch (IOException error) {
            throw new LinkageError(name, error);
        }
    }

    /** Edits a class file's constant pool (JVM specification, section 4.4), and nothing else. */
    private static byte[] redirect(byte[] bytes) throws IOException {
        final int utf8Tag = 1, classTag = 7, fieldTag = 9, methodTag = 10, countOffset = 8;
        ByteBuffer file = ByteBuffer.wrap(bytes);
        int count = file.getChar(countOffset);
        int[] offsets = new int[count];
        int end = countOffset + 2;
        for (int index = 1; index < count; index++) {
            offsets[index] = end;
            int tag = bytes[end];
            boolean isLongOrDouble = tag == 5 || tag == 6;
            boolean holdsOneIndex = tag == classTag || tag == 8 || tag == 16 || tag >= 19;
            boolean isMethodHandle = tag == 15;
            end += tag == utf8Tag ? 3 + file.getChar(end + 1)
                    : isLongOrDouble ? 9 : holdsOneIndex ? 3 : isMethodHandle ? 4 : 5;
            index += isLongOrDouble ? 1 : 0;
        }
        for (int offset : offsets) {
            if (bytes[offset] == fieldTag || bytes[offset] == methodTag) {
                String owner = nameOf(file, offsets, offset + 1);
                String member = owner + "." + nameOf(file, offsets, offset + 3);
                Resident.mustExit |= LASTING.contains(member);
                namesProperties |= CHANGING_PROPERTIES.contains(member);
                if (REDIRECTED.contains(member)) {
                    file.putChar(offset + 1, (char) (count + 1));
                }
            }
        }
        file.putChar(countOffset, (char) (count + 2));
        var edited = new ByteArrayOutputStream();
        var writer = new DataOutputStream(edited);
        writer.write(bytes, 0, end);
        writer.writeByte(utf8Tag);
        writer.writeUTF(Resident.class.getName().replace('.', '/'));
        writer.writeByte(classTag);
        writer.writeShort(count);
        writer.write(bytes, end, bytes.length - end);
        return edited.toByteArray();
    }

    /** The name in the Class or NameAndType constant whose index is stored at `position`. */
    private static String nameOf(ByteBuffer file, int[] offsets, int position) {
        int text = offsets[file.getChar(offsets[file.getChar(position)] + 1)];
        return new String(file.array(), text + 3, file.getChar(text + 1), StandardCharsets.UTF_8);
    }
}
