#include "table.hpp"

namespace fika::frameworks {

/// JAX-RS, CDI, EJB and JPA, under both `javax` and `jakarta`, and the containers that implement them.
Table jakarta_table() {
    return {
        {Meaning::wraps_calls, {"RolesAllowed", "Timed", "Counted"}},
        {Meaning::observes, {"Observes*", "Disposes"}},
        {Meaning::injects, {"Inject", "Resource", "EJB", "Produces"}},
        {Meaning::starts_container,
         {"javax/enterprise/inject/se/*", "jakarta/enterprise/inject/se/*", "javax/ejb/embeddable/*",
          "jakarta/ejb/embeddable/*", "javax/persistence/spi/*", "jakarta/persistence/spi/*",
          "createEntityManagerFactory", "io/quarkus/test/*", "io/helidon/microprofile/test*", "io/dropwizard/testing/*",
          "org/glassfish/jersey/test/*", "org/jboss/weld/*", "org/jboss/arquillian/*"}},
        {Meaning::http_server, {"javax/ws/rs/*", "jakarta/ws/rs/*"}},
        {Meaning::jax_rs, {"javax/ws/rs/*", "jakarta/ws/rs/*"}},
        {Meaning::maps_requests, {"Path", "HttpMethod", "GET", "POST", "PUT", "DELETE", "PATCH", "HEAD", "OPTIONS"}},
        {Meaning::http_client,
         {"javax/ws/rs/client/*", "jakarta/ws/rs/client/*", "org/jboss/resteasy/spi/Dispatcher*"}},
        {Meaning::http_response, {"*/ws/rs/*"}},
        {Meaning::settings_file, {"Validation*", "hibernate*", "import.sql*", "jndi*", "arquillian*"}},
        {Meaning::settings_folder, {"*/META-INF/*", "*/WEB-INF/*"}},
    };
}

}  // namespace fika::frameworks
