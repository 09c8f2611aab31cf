#include "table.hpp"

namespace fika::frameworks {

/// The JDK's logging, SLF4J, Logback, Log4j and Commons Logging.
Table logging_table() {
    return {
        {Meaning::logger, {"Logger", "Log"}},
        {Meaning::probable_logger, {"*Logger", "Log"}},
        {Meaning::log_factory, {"LoggerFactory", "LogFactory", "LogManager"}},
        {Meaning::log_level_check,
         {"isTraceEnabled", "isDebugEnabled", "isInfoEnabled", "isEnabled", "isEnabledFor", "isLoggable"}},
        {Meaning::logger_setting, {"*ogger name=\"", "*level.", "*logger."}},
        {Meaning::settings_file, {"logback*", "log4j*", "logging*", "simplelogger*"}},
    };
}

}  // namespace fika::frameworks
