package judge;

import java.lang.reflect.Modifier;
import org.junit.Test;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.RunWith;
import org.junit.runner.Runner;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.manipulation.NoTestsRemainException;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Usage: JUnit4 REPORT CASE CLASS... An empty CASE stands for all. */
public final class JUnit4 extends RunListener {
    private final Report report;

    private JUnit4(Report report) {
        this.report = report;
    }

    public static void main(String[] args) throws Exception {
        Report report = new Report(args[0]);
        try {
            JUnitCore core = new JUnitCore();
            core.addListener(new JUnit4(report));
            if (args[1].isEmpty()) {
                for (int index = 2; index < args.length; index++) {
                    Class<?> type = load(args[index]);
                    if (holdsCases(type)) {
                        core.run(type);
                    }
                }
            } else {
                String name = args[1].split("#", 2)[0];
                Class<?> type = load(Report.PACKAGE.isEmpty() ? name : Report.PACKAGE + "." + name);
                Runner runner = Request.aClass(type).getRunner();
                only(args[1]).apply(runner);
                core.run(Request.runner(runner));
            }
        } catch (NoTestsRemainException absent) {
            // The lack of a record says so.
        } catch (Throwable thrown) {
            report.addThrown("", "", thrown);
        }
        report.end();
    }

    private static Filter only(String wanted) {
        return new Filter() {
            @Override
            public boolean shouldRun(Description test) {
                boolean holdsIt = test.isTest() && Report.withoutPackage(selectorOf(test)).equals(wanted);
                for (Description inner : test.getChildren()) {
                    holdsIt |= shouldRun(inner);
                }
                return holdsIt;
            }

            @Override
            public String describe() {
                return wanted;
            }
        };
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, JUnit4.class.getClassLoader());
    }

    private static boolean holdsCases(Class<?> type) {
        boolean holds = type.isAnnotationPresent(RunWith.class) || junit.framework.TestCase.class.isAssignableFrom(type);
        // JUnit must see a case that is not public, so that it says what is wrong with it.
        for (Class<?> own = type; own != null; own = own.getSuperclass()) {
            for (java.lang.reflect.Method method : own.getDeclaredMethods()) {
                holds |= method.isAnnotationPresent(Test.class);
            }
        }
        return holds && !Modifier.isAbstract(type.getModifiers());
    }

    /** It follows a failure too, and the worst record of a case counts. */
    @Override
    public void testFinished(Description test) {
        report.add("passed", nameOf(test), selectorOf(test), "", "");
    }

    @Override
    public void testFailure(Failure failure) {
        Description test = failure.getDescription();
        boolean isCase = test.getMethodName() != null && !test.getMethodName().equals("initializationError");
        report.addThrown(isCase ? nameOf(test) : "", selectorOf(test), failure.getException());
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        Description test = failure.getDescription();
        report.add("skipped", nameOf(test), selectorOf(test), failure.getMessage(), "");
    }

    @Override
    public void testIgnored(Description test) {
        report.add("skipped", nameOf(test), selectorOf(test), "", "");
    }

    private static String nameOf(Description test) {
        return test.getClassName() + (test.getMethodName() == null ? "" : "." + test.getMethodName());
    }

    private static String selectorOf(Description test) {
        return test.getClassName() + "#" + test.getMethodName();
    }
}
