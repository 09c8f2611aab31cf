package greeter;

import org.slf4j.LoggerFactory;
import org.springframework.boot.SpringApplication;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.util.StringUtils;

@SpringBootApplication
public class Greeter {
    public static void main(String[] arguments) {
        SpringApplication.run(Greeter.class, arguments);
    }

    public String greet(String name) {
        return "Hello, " + StringUtils.capitalize(name);
    }

    public Object log() {
        return LoggerFactory.getLogger("greeter");
    }
}
