// The signatures in GodotSharp 4.6 that the wrappers and Enemy.cs use.
#pragma warning disable CS1591 // no documentation
#nullable enable

namespace Godot
{
    public struct Variant
    {
        public static Variant From<T>(in T from) => throw null!;
        public T As<T>() => throw null!;
        public GodotObject AsGodotObject() => throw null!;
    }

    public struct Color;
    public struct Vector3;
    public struct Vector3I;
    public static class Colors { public static Color Orange => default; }
    public sealed class StringName { public static implicit operator StringName(string from) => throw null!; }
    public sealed class NodePath { public static implicit operator NodePath(string from) => throw null!; }
    public class SignalAwaiter { public System.Runtime.CompilerServices.TaskAwaiter GetAwaiter() => throw null!; }
    public static class GD { public static Resource Load(string path) => throw null!; }

    public static class ClassDB
    {
        public static Variant Instantiate(StringName @class) => throw null!;
        public static Variant ClassCallStatic(StringName @class, StringName method, params Variant[] args) => throw null!;
    }

    public class GodotObject
    {
        public static bool IsInstanceValid(GodotObject? instance) => throw null!;
        public bool IsClass(string @class) => throw null!;
        public Variant Get(StringName property) => throw null!;
        public void Set(StringName property, Variant value) { }
        public Variant Call(StringName method, params Variant[] args) => throw null!;
        public SignalAwaiter ToSignal(GodotObject source, StringName signal) => throw null!;
    }

    public class Node : GodotObject
    {
        public virtual void _Ready() { }
        public void AddChild(Node node) { }
        public Node GetNode(NodePath path) => throw null!;
        public void QueueFree() { }
    }

    public class Node3D : Node;
    public class Resource : GodotObject;
    public class Gradient : Resource;

    public class Tween : GodotObject
    {
        public class SignalName { public static readonly StringName Finished = "finished"; }
    }
}

namespace Godot.Collections
{
    public sealed class Array<T> : System.Collections.Generic.List<T>;
}
