#include "table.hpp"

namespace fika::frameworks {

Table spring_table() {
    return {
        {Meaning::plain_runner, {"SpringRunner", "SpringJUnit4ClassRunner"}},
        {Meaning::wraps_calls,
         {"Transactional", "Cacheable", "CacheEvict", "CachePut", "PreAuthorize", "PostAuthorize", "Secured", "Async",
          "Retryable"}},
        {Meaning::injects, {"Autowired", "Bean"}},
        {Meaning::bean_factory, {"org/springframework/context/annotation/Bean"}},
        {Meaning::bean_lookup, {"getBean", "getBeansOfType", "getBeanProvider"}},
        {Meaning::starts_container,
         {"org/springframework/boot/test/*", "org/springframework/boot/SpringApplication*",
          "org/springframework/boot/builder/*", "org/springframework/test/context/*",
          "org/springframework/context/annotation/ComponentScan*",
          "org/springframework/context/annotation/AnnotationConfig*",
          "org/springframework/context/support/ClassPathXml*", "org/springframework/context/support/FileSystemXml*",
          "org/springframework/context/support/Generic*", "org/springframework/web/context/support/AnnotationConfig*"}},
        {Meaning::binds_properties, {"*Properties"}},
        {Meaning::repository, {"org/springframework/data/*"}},
        {Meaning::scans_classes,
         {"org/springframework/modulith/core/*", "org/springframework/context/annotation/ClassPathScanning*"}},
        {Meaning::http_server,
         {"org/springframework/web/bind/annotation/*", "org/springframework/web/service/annotation/*"}},
        {Meaning::maps_requests, {"*Mapping", "*Exchange"}},
        {Meaning::http_client,
         {"org/springframework/test/web/*", "org/springframework/web/client/*", "org/springframework/boot/test/web/*",
          "org/springframework/web/reactive/function/client/*"}},
        {Meaning::http_response, {"org/springframework/*"}},
        {Meaning::settings_file,
         {"application*", "bootstrap*", "messages*", "schema.*", "schema-*", "data.sql*", "data-*"}},
        {Meaning::settings_folder, {"*/templates/*", "*/static/*", "*/public/*"}},
    };
}

}  // namespace fika::frameworks
