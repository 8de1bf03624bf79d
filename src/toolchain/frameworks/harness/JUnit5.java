package judge;

import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Usage: JUnit5 REPORT CASE CLASS... An empty CASE stands for all. */
public final class JUnit5 implements TestExecutionListener {
    private final Report report;
    private TestPlan plan;

    private JUnit5(Report report) {
        this.report = report;
    }

    public static void main(String[] args) throws Exception {
        Report report = new Report(args[0]);
        try {
            Launcher launcher = LauncherFactory.create();
            LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
            for (int index = 2; index < args.length; index++) {
                request.selectors(DiscoverySelectors.selectClass(args[index]));
            }
            if (!args[1].isEmpty()) {
                String id = Report.PACKAGE.isEmpty() ? args[1] : inPackage(args[1], launcher.discover(request.build()));
                request = LauncherDiscoveryRequestBuilder.request().selectors(DiscoverySelectors.selectUniqueId(id));
            }
            launcher.execute(request.build(), new JUnit5(report));
        } catch (Throwable thrown) {
            report.addThrown("", "", thrown);
        }
        report.end();
    }

    /** The id of a case here. A plan ends at its method, before any parameter set. */
    private static String inPackage(String wanted, TestPlan all) {
        String id = wanted;
        int longest = 0;
        for (TestIdentifier engine : all.getRoots()) {
            for (TestIdentifier test : all.getDescendants(engine)) {
                String start = Report.withoutPackage(test.getUniqueId());
                if (start.length() > longest && wanted.startsWith(start)) {
                    longest = start.length();
                    id = test.getUniqueId().concat(wanted.substring(longest));
                }
            }
        }
        return id;
    }

    @Override
    public void testPlanExecutionStarted(TestPlan started) {
        plan = started;
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        report.add("skipped", nameOf(test), test.getUniqueId(), reason, "");
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        Throwable thrown = result.getThrowable().orElse(new AssertionError());
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            executionSkipped(test, thrown.getMessage());
        } else if (result.getStatus() == TestExecutionResult.Status.FAILED) {
            report.addThrown(test.isTest() ? nameOf(test) : "", test.getUniqueId(), thrown);
        } else if (test.isTest()) {
            report.add("passed", nameOf(test), test.getUniqueId(), "", "");
        }
    }

    /** `Class.method`, with `[n]` for each parameter set, repetition or dynamic test. */
    private String nameOf(TestIdentifier test) {
        String last = UniqueId.parse(test.getUniqueId()).getLastSegment().getValue();
        if (last.startsWith("#")) {
            return nameOf(plan.getParent(test).get()) + "[" + last.substring(1) + "]";
        }
        Object source = test.getSource().orElse(null);
        if (source instanceof MethodSource) {
            MethodSource method = (MethodSource) source;
            return method.getClassName() + "." + method.getMethodName();
        }
        return source instanceof ClassSource ? ((ClassSource) source).getClassName() : test.getDisplayName();
    }
}
