package ptahydb.database.connection;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import ptahydb.database.testing.SharedData;
import ptahydb.kernel.Refusal;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Parsing only: no host named here is ever contacted. */
class AddressTest {
  @TestFactory
  Stream<DynamicTest> recordedAddresses() throws IOException {
    return Files.readAllLines(SharedData.file("recorded/addresses.jsonl")).stream()
        .map(JsonMapper.shared()::readTree)
        .map(recorded ->
            dynamicTest(
                recorded.get("name").asString(),
                () -> check(recorded.get("input").asString(), recorded.get("expect"))));
  }

  private static void check(String input, JsonNode expect) {
    String outcome =
        expect.path("documented_provider_outcome").asString(expect.get("outcome").asString());
    if (outcome.equals("refused")) {
      assertThatThrownBy(() -> Address.parse(input)).isInstanceOf(Refusal.class);
      return;
    }
    Address address = Address.parse(input);
    URI dsn = URI.create(expect.get("dsn").asString());
    assertThat(address.secure()).isEqualTo(dsn.getScheme().equals("grpcs"));
    assertThat(address.host()).isEqualTo(dsn.getHost());
    assertThat(address.port()).isEqualTo(dsn.getPort());
    assertThat(address.balancer() instanceof Balancer.OneEndpoint)
        .isEqualTo("go_balancer=disable".equals(dsn.getQuery()));
    assertThat(address.database()).isEqualTo(expect.get("database").asString());
    assertThat(address.root()).isEqualTo(expect.get("root").asString());
    assertThat(address.realm().orElse("")).isEqualTo(expect.path("realm").asString(""));
    assertThat(address.monitoring().map(URI::toString).orElse(""))
        .isEqualTo(expect.path("monitoring").asString(""));
    assertThat(
            switch (address.credential()) {
              case Credential.Anonymous _ -> "anonymous";
              case Credential.Token _ -> "token";
              case Credential.Password _ -> "static";
              case Credential.FromEnvironment _ -> "environment";
            })
        .isEqualTo(expect.get("credential").asString());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ydb://host/local?token=canary&token=canary     | parameter token more than once
          ydb://host/local?token=canary%0D%0AHost:x      | parameter token of the address takes
          ydb://host/local?token=ab&canary               | an unknown parameter
          ydb://host/local?token=ab&Canary9=             | an unknown parameter
          ydb://host/local?timeout=canary                | unknown parameter "timeout"
          ydb://host/local?token=canary%zz               | broken percent escape
          ydb://host/local?token=canary;x                | separated by &
          ydb://host/local?go_balancer=canary            | parameter go_balancer of the address takes
          ydb://host/local?balancer={"type":"canary"}    | parameter balancer of the address takes
          ydb://host/local?use_env_credentials=canary    | use_env_credentials of the address takes
          ydb://host/local?monitoring=http://h/canary    | parameter monitoring of the address takes
          ydb://host/local?monitoring=ftp://canary       | parameter monitoring of the address takes
          ydb://host/local?go_fake_tx=canary             | remove parameter go_fake_tx
          ydb://host/local?database=/canary              | different databases
          ydb://u:canary@host/local?token=canary         | more than one of
          ydb://u:can#canary@host/local                  | has a fragment
          ydb://u:canary/x@host/local                    | needs a host
          ydb://canary:65536/local                       | port from 1 to 65535
          ydb://canary:0/local                           | port from 1 to 65535
          ydb://host/canary/../other                     | printable ASCII names
          ydb://host/canary%0Ax                          | printable ASCII names
          ydb://host/canary//x                           | printable ASCII names
          ydb://canary/                                  | names no database
          grpc://canary/local                            | must have the form
          ''                                             | must have the form
          """)
  void refusalNamesThePartAndNeverItsValue(String address, String cause) {
    assertThatThrownBy(() -> Address.parse(address))
        .isInstanceOf(Refusal.class)
        .hasNoCause()
        .message()
        .contains(cause)
        .doesNotContainIgnoringCase("canary");
  }

  @Test
  void escapesAreResolvedAndPlusIsSpaceOnlyInParameters() {
    Address address = Address.parse("YDBS://al%40ice:p@ss+w%2Fd:x@[::1]:99/ru/a%2Db/");

    assertThat(address.credential()).isEqualTo(new Credential.Password("al@ice", "p@ss+w/d:x"));
    assertThat(address.secure()).isTrue();
    assertThat(address.host()).isEqualTo("::1");
    assertThat(address.port()).isEqualTo(99);
    assertThat(address.database()).isEqualTo("/ru/a-b");
    assertThat(Address.parse("ydb://h/db?token=a+b%2Bc==").credential())
        .isEqualTo(new Credential.Token("a b+c=="));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          single                                                               | OneEndpoint[]
          round_robin                                                          | AnyNode[]
          {"type":"disable"}                                                   | OneEndpoint[]
          {"type":"random_choice","prefer":"nearest_dc","fallback":true}       | Nearest[]
          {"type":"round_robin","prefer":"locations","locations":["a","b"]}    | Location[name=a]
          """)
  void balancers(String value, String balancer) {
    assertThat(Address.parse("ydb://h/db?go_balancer=" + value).balancer()).hasToString(balancer);
  }

  @ParameterizedTest
  @CsvSource({"ydb://canary:canary@canary/db", "ydb://canary/db?token=canary"})
  void printingShowsNoCredential(String text) {
    Address address = Address.parse(text);

    assertThat(address + " " + address.credential()).doesNotContain("canary");
  }
}
