// The sample in docs/editor.md.
using Godot;
using Limn;

internal partial class Enemy : Node3D
{
    public override async void _Ready()
    {
        var outline = new Outline3D { Style = new OutlineStyle { OutlineColor = Colors.Orange } };
        outline.Style.Occlusion = OutlineStyle.OcclusionEnum.Xray;
        AddChild(outline);

        var hover = Outline3D.From(GetNode("Hover"));
        hover.Style = OutlineStyle.From(GD.Load("res://addons/limn/styles/hover.tres"));
        hover.Exclude = ["../HealthBar"];
        await ToSignal(hover.FadeTo(0, 0.2f), Tween.SignalName.Finished);
        hover.Node.QueueFree();
    }
}
