package judge;

import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.engine.support.descriptor.MethodSource;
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
            LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
            if (args[1].isEmpty()) {
                for (int index = 2; index < args.length; index++) {
                    request.selectors(DiscoverySelectors.selectClass(args[index]));
                }
            } else {
                request.selectors(DiscoverySelectors.selectUniqueId(args[1]));
            }
            LauncherFactory.create().execute(request.build(), new JUnit5(report));
        } catch (Throwable thrown) {
            report.addThrown("", "", thrown);
        }
        report.end();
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
