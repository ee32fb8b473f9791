package driver;

import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/**
 * One of the student's decks. It is reached by reflection, so that a method which is missing fails
 * only the checks that call it.
 */
final class StudentDeck {
    private static Constructor<?> constructor;
    private static Method deal;
    private static Method shuffle;

    private final Object deck;

    StudentDeck() throws Throwable {
        if (constructor == null) {
            try {
                constructor = Class.forName("DeckOfCards").getDeclaredConstructor();
            } catch (ClassNotFoundException e) {
                throw new Fault("There is no class DeckOfCards in the default package.");
            } catch (NoSuchMethodException e) {
                throw new Fault("DeckOfCards has no constructor without arguments.");
            }
            constructor.setAccessible(true);
        }
        try {
            deck = constructor.newInstance();
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    Object deal() throws Throwable {
        if (deal == null) {
            deal = method("deal()", "deal");
        }
        return call(deal);
    }

    void shuffle(int exchanges) throws Throwable {
        if (shuffle == null) {
            shuffle = method("shuffle(int)", "shuffle", int.class);
        }
        call(shuffle, exchanges);
    }

    @Override
    public String toString() {
        return String.valueOf(deck.toString());
    }

    private Method method(String signature, String name, Class<?>... parameters) {
        try {
            Method method = deck.getClass().getDeclaredMethod(name, parameters);
            method.setAccessible(true);
            return method;
        } catch (NoSuchMethodException e) {
            throw new Fault("DeckOfCards has no method " + signature + ".");
        }
    }

    private Object call(Method method, Object... arguments) throws Throwable {
        try {
            return method.invoke(deck, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }

    /** A sentence for the student, which kit.toml picks out. */
    static final class Fault extends RuntimeException {
        private static final long serialVersionUID = 1;

        Fault(String sentence) {
            super(sentence);
        }
    }
}
