package judge;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Writes a record for each case. `records.rs` describes them. */
final class Report {
    private static final int MOST_CHARACTERS = 4000;
    private static final int MOST_FRAMES = 4;
    private static final String LIBRARIES = "(java|jdk|sun|junit|judge|org\\.(junit|opentest4j|assertj|hamcrest))\\..*";

    /** The submission's package, if the suite has joined it. No record names it, so a case has one name for all. */
    static final String PACKAGE = System.getProperty("judge.package", "");

    private final FileOutputStream file;

    Report(String path) throws IOException {
        file = new FileOutputStream(path);
    }

    void add(String outcome, String name, String selector, String message, String trace) {
        StringBuilder record = new StringBuilder();
        for (String field : new String[] {outcome, withoutPackage(name), withoutPackage(selector), shortened(message), trace}) {
            record.append(field.replace('\0', ' ')).append('\0');
        }
        try {
            file.write(record.toString().getBytes(StandardCharsets.UTF_8));
        } catch (IOException error) {
            throw new UncheckedIOException(error);
        }
    }

    void addThrown(String name, String selector, Throwable thrown) {
        boolean isAssertion = thrown instanceof AssertionError;
        String message = isAssertion && thrown.getMessage() != null ? thrown.getMessage() : thrown.toString();
        add(isAssertion ? "failed" : "crashed", name, selector, message, ownFrames(thrown));
    }

    /** No thread that the submission left behind is waited for. */
    void end() {
        add("ended", "", "", "", "");
        Runtime.getRuntime().halt(0);
    }

    /** A selector names the types of a case's parameters too, and an array's after `%5BL`. */
    static String withoutPackage(String text) {
        String start = "(?:(?<![.\\p{javaJavaIdentifierPart}])|(?<=%5BL))";
        return PACKAGE.isEmpty() ? text : text.replaceAll(start + Pattern.quote(PACKAGE.concat(".")), "");
    }

    /** The innermost frames that lie in the suite or in the submission. */
    private static String ownFrames(Throwable thrown) {
        StringBuilder frames = new StringBuilder();
        int count = 0;
        for (StackTraceElement frame : thrown.getStackTrace()) {
            if (count < MOST_FRAMES && !frame.getClassName().matches(LIBRARIES)) {
                frames.append("at ").append(frame).append('\n');
                count++;
            }
        }
        return frames.toString();
    }

    private static String shortened(String text) {
        return text == null ? "" : text.substring(0, Math.min(text.length(), MOST_CHARACTERS));
    }
}
