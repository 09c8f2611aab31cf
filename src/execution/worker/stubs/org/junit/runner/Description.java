package org.junit.runner;

import java.util.ArrayList;

/** The part of JUnit 4's class that the worker is compiled against. */
public abstract class Description {
    public abstract String getDisplayName();

    public abstract ArrayList<Description> getChildren();
}
