package ptahydb.plugin.rpc;

import com.google.protobuf.Message;
import com.google.protobuf.TextFormat;
import io.grpc.inprocess.InProcessChannelBuilder;
import io.grpc.inprocess.InProcessServerBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import ptahydb.engine.Families;
import ptahydb.generated.Identity;
import ptahydb.kernel.SchemePath;
import ptahydb.kernel.model.Binder;
import ptahydb.kernel.model.Model.Representation;
import ptahydb.kernel.plan.FamilyRules;
import ptahydb.kernel.plan.ModelValue;
import ptahydb.kernel.plan.Subject;
import ptahydb.kernel.source.Json;
import ptahydb.plugin.Provider;
import ptahydb.plugin.wire.Envelopes;
import ptahydb.wire.DescribeRequest;
import ptahydb.wire.NormalizedValue;
import ptahydb.wire.ProviderGrpc;

/** The provider's routes inside the test's JVM, and short ways to write requests for them. */
final class Served {
  static final ProviderGrpc.ProviderBlockingStub PROVIDER = start();

  private Served() {}

  /** Another provider, whose host lists these features. */
  static ProviderGrpc.ProviderBlockingStub forHostWith(String... features) {
    ProviderGrpc.ProviderBlockingStub provider = start();
    var request =
        DescribeRequest.newBuilder()
            .setRevision(Identity.CONTRACT_MAJOR)
            .addAllHostFeatures(List.of(features));
    request
        .getHostContractBuilder()
        .setMajor(Identity.CONTRACT_MAJOR)
        .setMinor(Identity.MIN_CONTRACT_MINOR);
    var _ = provider.describe(request.build());
    return provider;
  }

  private static ProviderGrpc.ProviderBlockingStub start() {
    String name = InProcessServerBuilder.generateName();
    try {
      InProcessServerBuilder.forName(name)
          .directExecutor()
          .addService(new Provider().service())
          .build()
          .start();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return ProviderGrpc.newBlockingStub(
        InProcessChannelBuilder.forName(name).directExecutor().build());
  }

  /** Protobuf's text format, with {@code P/} for the provider's namespace. */
  static <M extends Message> M parse(String text, Class<M> type) {
    try {
      return TextFormat.parse(text.replace("P/", Identity.ID + "/"), type);
    } catch (TextFormat.ParseException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /** A standalone object's value, from JSON in single quotes. */
  static NormalizedValue value(
      String model, String path, Representation side, String database, String json) {
    FamilyRules<?> rules = Families.ofKind(Identity.ID + "/" + model).orElseThrow();
    return Envelopes.receipt(path, Envelopes.of(bind(rules, path, json), side, database), side);
  }

  private static <T> ModelValue<T> bind(FamilyRules<T> rules, String path, String json) {
    var shape = rules.model().shape();
    var payload = Json.read(json.replace('\'', '"').getBytes(StandardCharsets.UTF_8));
    var subject = Subject.object(rules.model().kind(), SchemePath.of(path));
    return new ModelValue<>(rules, subject, Binder.bind(shape, shape.settings(), payload));
  }
}
