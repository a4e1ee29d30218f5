package ptahydb.tests.executable;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.grpc.StatusRuntimeException;
import java.io.IOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import ptahydb.tests.harness.Project;
import ptahydb.wire.ContractVersion;
import ptahydb.wire.DescribeRequest;
import ptahydb.wire.Description;
import ptahydb.wire.ProviderGrpc;
import ptahydb.workbench.launch.Manifest;
import ptahydb.workbench.launch.ProviderProcess;
import ptahydb.workbench.rules.ContractCheck;

/** Describe under hosts that list less than the workbench does, held to the contract's rules. */
class NegotiationTest {
  @AutoClose
  private final ProviderProcess provider =
      ProviderProcess.start(Manifest.read(Project.manifest()).select(Optional.of("ydb")));

  private static List<String> twoWayFeatures() throws IOException {
    return Pattern.compile("^([a-z.-]+):\\s*\\{two_way: true", Pattern.MULTILINE)
        .matcher(Files.readString(Project.ROOT.resolve("spec/features.yaml")))
        .results()
        .map(match -> match.group(1))
        .toList();
  }

  private static DescribeRequest.Builder hostListing(List<String> features) {
    return DescribeRequest.newBuilder()
        .setRevision(25)
        .setHostContract(ContractVersion.newBuilder().setMajor(25).setMinor(45))
        .addAllHostFeatures(features);
  }

  private Description describe(DescribeRequest.Builder request) {
    return ProviderGrpc.newBlockingStub(provider.channel()).describe(request.build());
  }

  @Test
  void eachNarrowedDescriptionIsValidOrTheHostIsRefusedForWhatItLacks() throws IOException {
    List<String> all = twoWayFeatures();
    assertThat(all).hasSizeGreaterThan(20);
    for (String missing : all) {
      List<String> listed = new ArrayList<>(all);
      listed.remove(missing);
      DescribeRequest.Builder request = hostListing(listed);
      try {
        Description narrowed = describe(request);
        new ContractCheck().check("Describe", request.build(), narrowed);
        assertThat(narrowed.getFeaturesList()).doesNotContain(missing);
      } catch (StatusRuntimeException refused) {
        assertThat(refused)
            .hasMessageStartingWith("FAILED_PRECONDITION")
            .hasMessageEndingWith("without " + missing);
      }
    }
  }

  @Test
  void aHostThatListsNothingKnownGetsAValidDescription() {
    DescribeRequest.Builder request = hostListing(List.of("from.the-future"));
    Description narrowed = describe(request);
    new ContractCheck().check("Describe", request.build(), narrowed);
    assertThat(narrowed.getEngines(0).getDefaultCapabilitiesMap()).isEmpty();
  }

  @Test
  void aRequiredFeatureThatWasNarrowedAwayRefusesTheHost() {
    assertThatThrownBy(
            () -> describe(hostListing(List.of()).addRequiredFeatures("render.text-units")))
        .hasMessageStartingWith("FAILED_PRECONDITION");
  }
}
