rootProject.name = "shop"
include("core", "libs:digest", "app", "export")
