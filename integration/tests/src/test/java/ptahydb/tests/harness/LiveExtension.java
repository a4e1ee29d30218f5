package ptahydb.tests.harness;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.Extension;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ExtensionContext.Namespace;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.TestTemplateInvocationContext;
import org.junit.jupiter.api.extension.TestTemplateInvocationContextProvider;

/** Repeats a {@link LiveTest} on each server and closes its database afterwards. */
final class LiveExtension implements TestTemplateInvocationContextProvider {
  @Override
  public boolean supportsTestTemplate(ExtensionContext context) {
    return true;
  }

  @Override
  public Stream<TestTemplateInvocationContext> provideTestTemplateInvocationContexts(
      ExtensionContext context) {
    return Server.all().stream().map(OnServer::new);
  }

  private record OnServer(Server server)
      implements TestTemplateInvocationContext, BeforeEachCallback, ParameterResolver {
    private static final Namespace NAMESPACE = Namespace.create(LiveExtension.class);

    @Override
    public String getDisplayName(int invocation) {
      return server.toString();
    }

    @Override
    public List<Extension> getAdditionalExtensions() {
      return List.of(this);
    }

    // Not left to resolveParameter, where JUnit would report a skipped test as a failed one.
    @Override
    public void beforeEach(ExtensionContext test) {
      boolean whole = test.getRequiredTestMethod().getAnnotation(LiveTest.class).wholeDatabase();
      test.getStore(NAMESPACE)
          .put(Database.class, whole ? server.newDatabase() : server.newDirectory());
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext test) {
      return parameter.getParameter().getType() == Database.class;
    }

    @Override
    public Object resolveParameter(ParameterContext parameter, ExtensionContext test) {
      return test.getStore(NAMESPACE).get(Database.class);
    }
  }
}
