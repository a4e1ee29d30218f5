package ptahydb.tests.conformance;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static ptahydb.wire.ProviderGrpc.getDecodeSourceMethod;
import static ptahydb.wire.ProviderGrpc.getDescribeMethod;

import com.google.protobuf.Descriptors.FieldDescriptor;
import com.google.protobuf.Message;
import io.grpc.StatusRuntimeException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import ptahydb.tests.conformance.Fixtures.Call;
import ptahydb.tests.harness.RunningProvider;
import ptahydb.wire.ContractVersion;
import ptahydb.wire.DecodeSourceRequest;
import ptahydb.wire.DescribeRequest;
import ptahydb.wire.Description;
import ptahydb.wire.SourceDocument.Format;
import ptahydb.workbench.Failure;
import ptahydb.workbench.host.Host;
import ptahydb.workbench.host.HostFeatures;
import ptahydb.workbench.rules.ContractCheck;
import ptahydb.workbench.rules.ContractViolation;
import ptahydb.workbench.rules.Narrowing;

/** What Ptah's conformance command asks of a provider that has no database. */
class OfflineConformanceTest {
  @AutoClose private static final Profiles PROVIDER = new Profiles();

  private static final DescribeRequest FULL = HostFeatures.describing(Narrowing.features());

  @Test
  void aMalformedOrUnservableHostIsRefusedAndAnUnknownFeatureIsIgnored() {
    var nextMajor = ContractVersion.newBuilder().setMajor(26);
    Map.of(
            "another revision", FULL.toBuilder().setRevision(26).setHostContract(nextMajor),
            "another major", FULL.toBuilder().setHostContract(nextMajor),
            "no version", FULL.toBuilder().clearHostContract(),
            "a repeated feature", FULL.toBuilder().addHostFeatures("errors.reasons"),
            "a space", FULL.toBuilder().addHostFeatures("errors reasons"),
            "an empty feature", FULL.toBuilder().addHostFeatures(""),
            "an unknown need", FULL.toBuilder().addRequiredFeatures("from.the-future"),
            "a withheld need",
                FULL.toBuilder().clearHostFeatures().addRequiredFeatures("render.text-units"))
        .forEach((flaw, request) -> PROVIDER.refusal(getDescribeMethod(), request.build(), flaw));

    assertThat(describe(FULL.toBuilder().addHostFeatures("from.the-future").build()))
        .isEqualTo(describe(FULL));
  }

  @Test
  void eachCallEndsAsItsFixtureSaysAndTheSameInAnyProcess() {
    Host host = PROVIDER.fullHost();
    for (Call call : Fixtures.calls()) {
      if (call.refused()) {
        PROVIDER.refusal(call.rpc(), call.request(), call.name());
        assertThatThrownBy(() -> host.call(call.rpc(), call.request()))
            .as("%s must be a request that a host would send", call.name())
            .hasMessageContaining("INVALID_ARGUMENT");
      } else {
        assertThat(host.call(call.rpc(), call.request()))
            .as(call.name())
            .isEqualTo(host.call(call.rpc(), call.request()))
            .isEqualTo(RunningProvider.shared().host().call(call.rpc(), call.request()));
      }
    }
  }

  @Test
  void aLesserHostLosesOnlyWhatItsMissingFeaturesAdd() {
    Description whole = describe(FULL);
    List<Call> calls = Fixtures.calls();
    Profiles.lesser()
        .forEach((lacking, features) -> {
          Description expected = Narrowing.of(whole, features);
          if (expected.equals(whole)) {
            return;
          }
          DescribeRequest request = HostFeatures.describing(features);
          Host host;
          try {
            host = PROVIDER.hostListing(features);
          } catch (Failure failure) {
            PROVIDER.refusal(getDescribeMethod(), request, lacking + ": " + failure.getMessage());
            assertThatThrownBy(() -> new ContractCheck().check("Describe", request, expected))
                .as("the description that a host without %s was refused", lacking)
                .isInstanceOf(ContractViolation.class);
            return;
          }
          assertThat(host.description())
              .as("the description without %s", lacking)
              .isEqualTo(expected);
          calls.forEach(call -> answeredWithinTheRulesOrRefused(host, call, lacking));
        });
  }

  private static void answeredWithinTheRulesOrRefused(Host host, Call call, String lacking) {
    try {
      host.call(call.rpc(), call.request());
    } catch (Failure failure) {
      String occasion = call.name() + " without " + lacking + ": " + failure.getMessage();
      assertThat(PROVIDER.refusal(call.rpc(), call.request(), occasion).getDetailsList())
          .as(occasion)
          .hasSize(host.negotiated("errors.reasons") ? 1 : 0);
    }
  }

  @Test
  void aSourceThatWouldSeemToDropWhatItCannotDeclareIsRefusedOrClaimsLess() {
    Map.of(
            "source.entry-keys", Format.YAML,
            "source.index-kinds", Format.GO_ANNOTATIONS,
            "source.limits", Format.HCL,
            "models.own-predecessors", Format.HCL)
        .forEach((lacking, format) -> {
          var request = HostFeatures.describing(Profiles.lesser().get(lacking)).toBuilder();
          var source = emptySource(describe(request.build()), format);
          assertThat(PROVIDER.refusal(getDecodeSourceMethod(), source, lacking).getMessage())
              .contains(lacking);
          if (!lacking.equals("source.entry-keys")) {
            request.getHostContractBuilder().setMinor(23);
            var older = emptySource(describe(request.build()), format);
            assertThat(PROVIDER.unchecked(getDecodeSourceMethod(), older).getComplete()).isTrue();
            assertThat(older.getDocuments(0).getModelsList())
                .noneMatch(model -> model.getKind().endsWith("/table-indexes"));
          }
        });
  }

  private static DecodeSourceRequest emptySource(Description description, Format format) {
    var request = DecodeSourceRequest.newBuilder().setEngine("ydb");
    var document = request.addDocumentsBuilder().setId("1").setFile("schema").setFormat(format);
    description.getEngines(0).getValueModelsList().stream()
        .filter(model -> model.getSourceFormatsList().contains(format))
        .forEach(document::addModels);
    return request.build();
  }

  @Test
  void everyRpcRefusesAnEmptyRequestAndASessionThatWasNeverOpened() {
    PROVIDER.fullHost();
    for (var rpc : Fixtures.rpcs()) {
      Message empty = Fixtures.emptyRequest(rpc);
      if ("CompareChecks".equals(rpc.getBareMethodName())) {
        assertThatThrownBy(() -> PROVIDER.unchecked(rpc, empty))
            .isInstanceOf(StatusRuntimeException.class)
            .hasMessageStartingWith("UNIMPLEMENTED");
        continue;
      }
      PROVIDER.refusal(rpc, empty, "an empty request");
      Message stranger = inUnknownSession(empty);
      // Closing twice succeeds, and so closing what was never open does too.
      if (!stranger.equals(empty) && !"Close".equals(rpc.getBareMethodName())) {
        PROVIDER.refusal(rpc, stranger, "an unknown session");
      }
    }
  }

  /** With each of its handles and names filled in, so that only the session is at fault. */
  private static Message inUnknownSession(Message empty) {
    var request = empty.toBuilder();
    for (FieldDescriptor field : empty.getDescriptorForType().getFields()) {
      if (field.isRepeated()) {
        continue;
      }
      if (field.getType() == FieldDescriptor.Type.STRING
          && field.getName().matches("(session|request|lock|transaction)_id|name")) {
        request.setField(field, "never-opened");
      } else if (field.getType() == FieldDescriptor.Type.MESSAGE
          && field.getMessageType().findFieldByName("session_id") != null) {
        request.setField(field, inUnknownSession((Message) empty.getField(field)));
      }
    }
    return request.build();
  }

  @Test
  void eachRecordedModelIdentityStillReads() {
    assertThat(describe(FULL).getEngines(0).getModelPredecessorsList())
        .map(former ->
            List.of(
                former.getFormerOwner(),
                "ydb",
                former.getFormerKind(),
                former.getRepresentation().name(),
                String.valueOf(former.getSchemaVersion()),
                former.getDefinitionSha256()))
        .containsAll(
            Fixtures.FILE
                .get("models")
                .valueStream()
                .map(model -> model.valueStream().map(value -> value.asString()).toList())
                .toList());
  }

  private static Description describe(DescribeRequest request) {
    return PROVIDER.unchecked(getDescribeMethod(), request);
  }
}
