/** Starts the program in source/, whose class need not be public. */
public class Main {
    public static void main(String[] arguments) throws Throwable {
        var main = Class.forName("ENTRY").getMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) arguments);
        } catch (java.lang.reflect.InvocationTargetException crash) {
            throw crash.getCause();
        }
    }
}
